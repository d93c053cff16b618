// Plays the cases that report.py wrote. Their text reaches the page through textContent alone.

const byId = (id) => document.getElementById(id);
const cases = JSON.parse(byId("data").textContent);

const BLOCKS = { "█": "full", "▀": "upper", "▄": "lower", "░": "light", "▒": "medium", "▓": "dark" };
const MOST_MARKERS = 200;
const SHORTEST_WAIT_MS = 16;

let film = null; // the open case, unpacked
let position = 0;
let timer = null;
let inspected = null; // the cell that was last pointed at

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// ---- Unpacking

function unpackFrames(packed) {
  let start = 0;
  return packed.map(([rows, duration, marker], index) => {
    start += duration;
    return { rows, duration, marker, number: index + 1, start: start - duration };
  });
}

/** Where one side lacks a frame, its picture is still that of the frame before. */
function unpack(packed) {
  const frames = { expected: unpackFrames(packed.expected), actual: unpackFrames(packed.actual) };
  let pictures = { expected: [], actual: [] };
  const steps = packed.steps.map(([i, j, changes]) => {
    const [expected, actual] = [frames.expected[i], frames.actual[j]];
    pictures = { expected: expected?.rows ?? pictures.expected, actual: actual?.rows ?? pictures.actual };
    return { expected, actual, changes, pictures };
  });
  const differences = steps.flatMap((step, index) => (step.changes.length ? [index] : []));
  return { ...packed, steps, differences };
}

function cellsOf(row = 0) {
  return film.rows[row].flatMap(([style, chars]) =>
    Array.from(chars, (char) => ({ char, style: film.styles[style] })),
  );
}

// ---- Screens

const MARKS = Object.fromEntries(
  ["same", "gone", "new", "retyped", "restyled"].map((classes) => [classes, { classes }]),
);

function differenceOf(expectedRow, actualRow) {
  const [before, after] = [cellsOf(expectedRow), cellsOf(actualRow)];
  return after.map(({ char, style }, x) => {
    const old = before[x];
    if (char === old.char) return { char, style: style === old.style ? MARKS.same : MARKS.restyled };
    if (char === " " && isNarrow(before, x)) return { char: old.char, style: MARKS.gone };
    return { char, style: old.char === " " ? MARKS.new : MARKS.retyped };
  });
}

const isNarrow = (cells, x) => cells[x].char !== "" && cells[x + 1]?.char !== "";

/** ASCII and repeated blocks share a box. Any other character gets its own, to keep the grid. */
function runsOf(cells) {
  const runs = [];
  for (const { char, style } of cells) {
    const kind = BLOCKS[char] ?? (/^[ -~]$/.test(char) ? "ascii" : null);
    const last = runs.at(-1);
    if (char === "" || (kind && last?.kind === kind && last.style === style)) {
      last.text += char;
      last.width += 1;
    } else {
      runs.push({ text: char, width: 1, kind, style });
    }
  }
  return runs;
}

function spanOf({ text, width, kind, style }) {
  const block = kind && kind !== "ascii" ? `block ${kind}` : "";
  const span = element("span", text, `${style.classes} ${block}`.trim());
  span.style.width = `${(100 * width) / film.size[0]}%`;
  if (style.ink) {
    span.style.setProperty("--ink", style.ink);
    span.style.setProperty("--paper", style.paper);
  }
  return span;
}

/** Redraws only the rows whose key has changed. */
function drawScreen(pane, keyAt, cellsAt) {
  [...byId(pane).querySelector(".screen").children].forEach((row, y) => {
    const key = String(keyAt(y));
    if (row.dataset.key === key) return;
    row.dataset.key = key;
    row.replaceChildren(...runsOf(cellsAt(y)).map(spanOf));
  });
}

function setFacts(pane, text) {
  byId(pane).querySelector(".facts").textContent = text;
}

const quoted = (marker) => (marker === null ? "none" : `“${marker}”`);

function factsOf(frame) {
  if (!frame) return "no such frame";
  const marker = frame.marker === null ? "" : `\n${quoted(frame.marker)}`;
  return `frame ${frame.number} · at ${frame.start / 1000} s · lasts ${frame.duration} ms${marker}`;
}

function verdictOf({ expected, actual, changes }) {
  const details = {
    timing: () => `timing: ${expected.duration} → ${actual.duration} ms`,
    marker: () => `marker: ${quoted(expected.marker)} → ${quoted(actual.marker)}`,
    inserted: () => "frame inserted",
    removed: () => "frame removed",
  };
  return changes.map((change) => details[change]?.() ?? `${change} changed`).join(" · ") || "equal";
}

function show(index) {
  position = Math.max(0, Math.min(index, film.steps.length - 1));
  const step = film.steps[position];
  for (const side of ["expected", "actual"]) {
    const rows = step.pictures[side];
    drawScreen(side, (y) => rows[y], (y) => cellsOf(rows[y]));
    setFacts(side, factsOf(step[side]));
    byId(side).classList.toggle("absent", !step[side]);
  }
  const { expected, actual } = step.pictures;
  drawScreen("difference", (y) => [expected[y], actual[y]], (y) => differenceOf(expected[y], actual[y]));
  setFacts("difference", verdictOf(step));
  byId("difference").classList.toggle("differs", step.changes.length > 0);

  const rank = film.differences.indexOf(position) + 1;
  const total = film.differences.length;
  byId("position").value = rank ? `difference ${rank} of ${total}` : counted(total, "difference");
  byId("scrubber").value = position;
  // Not `disabled`, which would take the focus, and with it the keys, away.
  byId("previous").ariaDisabled = previousDifference() === undefined;
  byId("next").ariaDisabled = nextDifference() === undefined;
  drawInspector();
}

function inspect({ currentTarget, clientX, clientY }) {
  const box = currentTarget.getBoundingClientRect();
  const place = (share, count) => Math.max(0, Math.min(Math.floor(share * count), count - 1));
  inspected = {
    x: place((clientX - box.left) / box.width, film.size[0]),
    y: place((clientY - box.top) / box.height, film.size[1]),
  };
  drawInspector();
}

function drawInspector() {
  byId("player").classList.toggle("inspecting", inspected !== null);
  if (!inspected) {
    byId("inspector").textContent = "Point at a cell, or tap it, to see its character and style.";
    return;
  }
  const { x, y } = inspected;
  const [expected, actual] = Object.values(film.steps[position].pictures).map((rows) => {
    const cells = cellsOf(rows[y]);
    const cell = cells[x].char === "" ? cells[x - 1] : cells[x];
    return `${cell.style.name} “${cell.char}”`;
  });
  const what = expected === actual ? actual : `expected ${expected}, actual ${actual}`;
  byId("inspector").textContent = `Row ${y + 1}, column ${x + 1}: ${what}`;
  setVariables({ x, y });
}

function setVariables(values) {
  for (const [name, value] of Object.entries(values)) byId("player").style.setProperty(`--${name}`, value);
}

// ---- The timeline

/** Spans of the timeline, each from a step for which `starts` holds up to the next such step. */
function stretches(starts, make) {
  const firsts = film.steps.flatMap((step, index) => (starts(step, index) ? [index] : []));
  const percent = (steps) => `${(100 * steps) / film.steps.length}%`;
  return firsts.flatMap((first, n) => {
    const span = make(film.steps[first]);
    if (!span) return [];
    span.style.left = percent(first);
    span.style.width = percent((firsts[n + 1] ?? film.steps.length) - first);
    return [span];
  });
}

function drawTimeline() {
  const markerOf = (step) => (step.actual ?? step.expected).marker;
  const label = (text) => Object.assign(element("span"), { title: text });
  const markers = stretches(markerOf, (step) => label(markerOf(step)));
  byId("markers").replaceChildren(...(markers.length <= MOST_MARKERS ? markers : []));

  const changes = stretches(
    (step, index) => step.changes[0] !== film.steps[index - 1]?.changes[0],
    (step) => step.changes[0] && element("span", "", step.changes[0]),
  );
  byId("track").replaceChildren();
  for (const span of changes) byId("track").append(span);
  const kinds = new Set(changes.map((span) => span.className));
  byId("track-legend").replaceChildren(...[...kinds].map((kind) => element("span", kind, kind)));
  byId("scrubber").max = film.steps.length - 1;
}

// ---- Playing

const nextDifference = () => film.differences.find((index) => index > position);
const previousDifference = () => film.differences.findLast((index) => index < position);

function setTimer(next) {
  clearTimeout(timer);
  timer = next;
  byId("play").firstChild.textContent = timer === null ? "Play" : "Pause";
}

function goTo(index = position) {
  setTimer(null);
  show(index);
}

/** In a tall golden the change may be far down. */
function goToDifference(index) {
  if (index === undefined) return;
  goTo(index);
  const { expected, actual } = film.steps[position].pictures;
  const rows = [...document.querySelector("#difference .screen").children];
  rows.find((_, y) => (expected[y] ?? 0) !== (actual[y] ?? 0))?.scrollIntoView({ block: "nearest" });
}

/** Keeps to the clock, and skips the frames that it is too late for. */
function play() {
  const last = film.steps.length - 1;
  const durationAt = (index) => (film.steps[index].actual ?? film.steps[index].expected).duration;
  let index = position === last ? 0 : position;
  let due = performance.now() + durationAt(index);
  const tick = () => {
    while (index < last && due <= performance.now()) due += durationAt(++index);
    show(index);
    const wait = Math.max(due - performance.now(), SHORTEST_WAIT_MS);
    setTimer(index < last ? setTimeout(tick, wait) : null);
  };
  tick();
}

const ACTIONS = {
  play: () => (timer === null ? play() : goTo()),
  back: () => goTo(position - 1),
  forward: () => goTo(position + 1),
  previous: () => goToDifference(previousDifference()),
  next: () => goToDifference(nextDifference()),
};
const KEYS = {
  " ": ACTIONS.play,
  arrowleft: ACTIONS.back,
  arrowright: ACTIONS.forward,
  p: ACTIONS.previous,
  n: ACTIONS.next,
  home: () => goTo(0),
  end: () => goTo(Infinity),
};

function onKey(event) {
  // A layout without Latin letters still has these keys in the same places.
  const action = KEYS[event.key.toLowerCase()] ?? { KeyN: KEYS.n, KeyP: KEYS.p }[event.code];
  if (!film || !action || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.matches("button")) return; // it presses that button
  event.preventDefault();
  action();
}

// ---- The page

function open(index) {
  setTimer(null);
  [...byId("cases").children].forEach((button, n) => button.setAttribute("aria-current", n === index));
  byId("message").textContent = cases[index].message;
  film = cases[index].steps ? unpack(cases[index]) : null;
  byId("player").hidden = !film;
  if (!film) return;

  const [columns, rows] = film.size;
  setVariables({ columns, rows, steps: film.steps.length });
  inspected = null;
  for (const screen of document.querySelectorAll(".screen")) {
    screen.replaceChildren(...Array.from({ length: rows }, () => element("div")));
  }
  drawTimeline();
  goToDifference(film.differences[0]);
}

/** The address names the open golden, so that it is still open after a reload or another run. */
function readAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1)).get("golden");
  open(Math.max(cases.findIndex(({ name }) => name === wanted), 0));
}

byId("verdict").textContent = cases.length ? `${cases.length} failed` : "No golden failed.";
byId("verdict").classList.toggle("failed", cases.length > 0);
cases.forEach(({ name }, index) => {
  const button = element("button", name.split(/[\\/]/).slice(-2).join("/"));
  button.title = name;
  button.addEventListener("click", () => {
    history.replaceState(null, "", `#${new URLSearchParams({ golden: name })}`);
    open(index);
  });
  byId("cases").append(button);
});
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
for (const screen of document.querySelectorAll(".screen")) {
  for (const type of ["pointermove", "pointerdown"]) screen.addEventListener(type, inspect);
}
byId("scrubber").addEventListener("input", (event) => goTo(event.target.valueAsNumber));
document.addEventListener("keydown", onKey);
if (cases.length) {
  document.querySelector("main").hidden = false;
  addEventListener("hashchange", readAddress);
  readAddress();
}
