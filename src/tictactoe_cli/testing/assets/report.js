// Plays the cases that html_report.py wrote.

const cases = JSON.parse(find("#data").textContent);

const BLOCKS = { "█": "full", "▀": "upper", "▄": "lower", "░": "light", "▒": "medium", "▓": "dark" };
const SIDES = ["expected", "actual"];
const MOST_MARKERS = 200;
const SHORTEST_WAIT_MS = 16;
const FINGER_PIXELS = 22;
const ZOOM = { step: 1.25, least: 0.25, most: 4 };

let golden = null; // the open case, unpacked
let position = 0;
let timer = null;
let zoom = 1;
let pinned = null; // the cell that was clicked
let hovered = null; // the cell under the mouse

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
  const steps = packed.steps.map(([i, j, changes, cursors]) => {
    const [expected, actual] = [frames.expected[i], frames.actual[j]];
    pictures = { expected: expected?.rows ?? pictures.expected, actual: actual?.rows ?? pictures.actual };
    return { expected, actual, changes, cursors, pictures };
  });
  const differences = steps.flatMap((step, index) => (step.changes.length ? [index] : []));
  return { ...packed, steps, differences, size: usedSize(packed, steps) };
}

/** The screen without the columns and rows that stay blank throughout. */
function usedSize({ rows, size }, steps) {
  const most = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);
  const widthOf = (runs) =>
    runs.flatMap(([style, chars]) => Array.from(chars, (char) => style > 0 || char !== " ")).lastIndexOf(true) + 1;
  const heightOf = ({ pictures }) => most(SIDES.map((side) => pictures[side].findLastIndex(Boolean) + 1));
  return [most(rows.map(widthOf)), most(steps.map(heightOf))].map((used, axis) => Math.min(used + 1, size[axis]));
}

function cellsOf(row = 0) {
  return golden.rows[row].flatMap(([style, chars]) =>
    Array.from(chars, (char) => ({ char, style: golden.styles[style] })),
  ).slice(0, golden.size[0]);
}

// ---- Screens

const MARKS = Object.fromEntries(
  ["same", "gone", "new", "retyped", "restyled", "cursor"].map((classes) => [classes, { classes }]),
);

function differenceAt({ pictures, cursors }, y) {
  const [before, after] = SIDES.map((side) => cellsOf(pictures[side][y]));
  return after.map(({ char, style }, x) => {
    const old = before[x];
    const hasCursor = cursors.some(([column, row]) => column === x && row === y);
    if (char === old.char && hasCursor) return { char, style: MARKS.cursor };
    if (char === old.char) return { char, style: style === old.style ? MARKS.same : MARKS.restyled };
    if (char === " " && isNarrow(before, x)) return { char: old.char, style: MARKS.gone };
    return { char, style: old.char === " " ? MARKS.new : MARKS.retyped };
  });
}

/** The cells that differ in a step, in reading order. */
function* changedCells(step) {
  const { expected, actual } = step.pictures;
  for (let y = 0; y < golden.size[1]; y += 1) {
    if ((expected[y] ?? 0) === (actual[y] ?? 0)) continue;
    for (const [x, { style }] of differenceAt(step, y).entries()) if (style !== MARKS.same) yield { x, y };
  }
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
  const span = element("span", { className: `${style.classes} ${block}`.trim() }, text);
  span.style.width = `${(100 * width) / golden.size[0]}%`;
  if (style.ink) {
    span.style.setProperty("--ink", style.ink);
    span.style.setProperty("--paper", style.paper);
  }
  return span;
}

/** Redraws only the rows whose key has changed. */
function drawScreen(pane, keyAt, cellsAt) {
  [...find(`#${pane} .screen`).children].forEach((row, y) => {
    const key = String(keyAt(y));
    if (row.dataset.key === key) return;
    row.dataset.key = key;
    row.replaceChildren(...runsOf(cellsAt(y)).map(spanOf));
  });
}

function setFacts(pane, text) {
  find(`#${pane} .facts`).textContent = text;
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
    cursor: () => "cursor moved",
    inserted: () => "frame inserted",
    removed: () => "frame removed",
  };
  return changes.map((change) => details[change]?.() ?? `${change} changed`).join(" · ") || "equal";
}

function show(index) {
  position = Math.max(0, Math.min(index, golden.steps.length - 1));
  const step = golden.steps[position];
  for (const side of SIDES) {
    const rows = step.pictures[side];
    drawScreen(side, (y) => rows[y], (y) => cellsOf(rows[y]));
    setFacts(side, factsOf(step[side]));
    find(`#${side}`).classList.toggle("absent", !step[side]);
  }
  const { expected, actual } = step.pictures;
  drawScreen("difference", (y) => [expected[y], actual[y], step.cursors], (y) => differenceAt(step, y));
  setFacts("difference", verdictOf(step));
  find("#difference").classList.toggle("differs", step.changes.length > 0);

  const rank = golden.differences.indexOf(position) + 1;
  const total = golden.differences.length;
  find("#position").value = rank ? `difference ${rank} of ${total}` : counted(total, "difference");
  find("#scrubber").value = position;
  // Not `disabled`, which would take the focus, and with it the keys, away.
  find("#previous").ariaDisabled = previousDifference() === undefined;
  find("#next").ariaDisabled = nextDifference() === undefined;
  drawInspector();
}

// ---- The inspector

/** A finger is wider than a cell, so a tap goes to a changed cell that is near it. */
function cellAt({ currentTarget, clientX, clientY }, reach = 0) {
  const box = currentTarget.getBoundingClientRect();
  const [columns, rows] = golden.size;
  const [width, height] = [box.width / columns, box.height / rows];
  const [left, top] = [clientX - box.left, clientY - box.top];
  const distance = ({ x, y }) => Math.hypot((x + 0.5) * width - left, (y + 0.5) * height - top);
  const near = reach ? [...changedCells(golden.steps[position])].filter((cell) => distance(cell) < reach) : [];
  return near.sort((a, b) => distance(a) - distance(b))[0] ?? onScreen(left / width, top / height);
}

function onScreen(column, row) {
  const [x, y] = [column, row].map((at, axis) => Math.max(0, Math.min(Math.floor(at), golden.size[axis] - 1)));
  return { x, y };
}

const firstChangedCell = () => changedCells(golden.steps[position]).next().value;
const inspectedCell = () => pinned ?? hovered ?? firstChangedCell();

function pin(cell) {
  pinned = cell;
  drawInspector();
}

function describeCell({ x, y }) {
  const step = golden.steps[position];
  const [expected, actual] = SIDES.map((side) => {
    if (!step[side]) return "has no such frame";
    const cells = cellsOf(step.pictures[side][y]);
    const cell = cells[x].char === "" ? cells[x - 1] : cells[x];
    return `${cell.style.name} “${cell.char}”`;
  });
  const what = expected === actual ? actual : `expected ${expected}, actual ${actual}`;
  const hasCursor = step.cursors.some(([column, row]) => column === x && row === y);
  return `Row ${y + 1}, column ${x + 1}: ${what}${hasCursor ? " (the cursor)" : ""}`;
}

function drawInspector() {
  const cell = inspectedCell();
  find("#player").classList.toggle("inspecting", Boolean(cell));
  find("#player").classList.toggle("pinned", Boolean(pinned));
  find("#inspector").textContent = cell ? describeCell(cell) : "No cell differs.";
  find("#pin-hint").textContent = pinned ? "Pinned: choose it again to let go." : "Choose a cell to pin it.";
  if (cell) setVariables(cell);
}

/** Scrolls the page, and the panes if they are narrower than the screen, to a cell. */
function reveal(cell) {
  if (!cell) return;
  const [stage, screen] = [find("#difference .stage"), find("#difference .screen")];
  screen.children[cell.y].scrollIntoView({ block: "nearest" });
  const left = ((cell.x + 0.5) * screen.offsetWidth) / golden.size[0];
  const isInSight = Math.abs(left - stage.scrollLeft - stage.clientWidth / 2) < stage.clientWidth * 0.4;
  if (!isInSight) stage.scrollLeft = left - stage.clientWidth / 2;
}

function movePin(across, down) {
  const { x, y } = inspectedCell() ?? { x: 0, y: 0 };
  pin(onScreen(x + across, y + down));
  reveal(pinned);
}

function zoomBy(factor) {
  zoom = Math.max(ZOOM.least, Math.min(zoom * factor, ZOOM.most));
  setVariables({ zoom });
  reveal(pinned ?? firstChangedCell());
}

function setVariables(values) {
  for (const [name, value] of Object.entries(values)) find("#player").style.setProperty(`--${name}`, value);
}

// ---- The timeline

/** Spans of the timeline, each from a step for which `starts` holds up to the next such step. */
function stretches(starts, make) {
  const firsts = golden.steps.flatMap((step, index) => (starts(step, index) ? [index] : []));
  const percent = (steps) => `${(100 * steps) / golden.steps.length}%`;
  return firsts.flatMap((first, n) => {
    const span = make(golden.steps[first]);
    if (!span) return [];
    span.style.left = percent(first);
    span.style.width = percent((firsts[n + 1] ?? golden.steps.length) - first);
    return [span];
  });
}

function drawTimeline() {
  const markerOf = (step) => (step.actual ?? step.expected).marker;
  const label = (text) => element("span", { title: text });
  const markers = stretches(markerOf, (step) => label(markerOf(step)));
  find("#markers").replaceChildren(...(markers.length <= MOST_MARKERS ? markers : []));

  const kinds = [...new Set(golden.steps.flatMap((step) => step.changes))];
  const lanes = kinds.map((kind) => {
    const has = (step) => step?.changes.includes(kind);
    const starts = (step, index) => has(step) !== has(golden.steps[index - 1]);
    const lane = element("div");
    for (const span of stretches(starts, (step) => has(step) && element("span", { className: kind }))) {
      lane.append(span);
    }
    return lane;
  });
  find("#track").replaceChildren(...lanes);
  find("#track-legend").replaceChildren(...kinds.map((kind) => element("span", { className: kind }, kind)));
  find("#scrubber").max = golden.steps.length - 1;
}

// ---- Playing

const nextDifference = () => golden.differences.find((index) => index > position);
const previousDifference = () => golden.differences.findLast((index) => index < position);

function setTimer(next) {
  clearTimeout(timer);
  timer = next;
  find("#play").firstChild.textContent = timer === null ? "Play" : "Pause";
}

function goTo(index = position) {
  setTimer(null);
  show(index);
}

function goToDifference(index) {
  if (index === undefined) return;
  goTo(index);
  reveal(firstChangedCell());
}

/** Keeps to the clock, and skips the frames that it is too late for. */
function play() {
  const last = golden.steps.length - 1;
  const durationAt = (index) => (golden.steps[index].actual ?? golden.steps[index].expected).duration;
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
  smaller: () => zoomBy(1 / ZOOM.step),
  larger: () => zoomBy(ZOOM.step),
};
const KEYS = {
  " ": ACTIONS.play,
  arrowleft: ACTIONS.back,
  arrowright: ACTIONS.forward,
  p: ACTIONS.previous,
  n: ACTIONS.next,
  home: () => goTo(0),
  end: () => goTo(Infinity),
  "-": ACTIONS.smaller,
  "+": ACTIONS.larger,
  "=": ACTIONS.larger,
  escape: () => pin(null),
};
const SHIFTED_KEYS = {
  arrowleft: () => movePin(-1, 0),
  arrowright: () => movePin(1, 0),
  arrowup: () => movePin(0, -1),
  arrowdown: () => movePin(0, 1),
};

function onKey(event) {
  const key = keyOf(event);
  const action = (event.shiftKey && SHIFTED_KEYS[key]) || KEYS[key];
  // Space presses the button that has the focus, unless that would open the open golden again.
  if (!golden || !action || (key === " " && event.target.matches("button:not([aria-current=true])"))) return;
  event.preventDefault();
  action();
}

// ---- The page

function open(index) {
  setTimer(null);
  [...find("#cases").children].forEach((button, n) => button.setAttribute("aria-current", n === index));
  find("#message").textContent = cases[index].message;
  golden = cases[index].steps ? unpack(cases[index]) : null;
  find("#player").hidden = !golden;
  if (!golden) return;

  const [columns, rows] = golden.size;
  setVariables({ columns, rows, zoom, steps: golden.steps.length });
  pinned = hovered = null;
  for (const screen of findAll(".screen")) {
    screen.replaceChildren(...Array.from({ length: rows }, () => element("div")));
  }
  drawTimeline();
  goToDifference(golden.differences[0]);
}

/** Goldens of one name, as the repeats of a test are, get a number each. */
function distinctNames() {
  const uses = new Map();
  return cases.map(({ name }) => {
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return uses.get(name) > 1 ? `${name} (${uses.get(name)})` : name;
  });
}

/** The file and its folder, and as many more folders as tell it from the other goldens. */
function labelOf(name) {
  const parts = name.split(/(?<=[\\/])/);
  const isShared = (tail) => names.some((other) => other !== name && other.endsWith(tail));
  const tails = parts.map((_, count) => parts.slice(-count - 2).join(""));
  return tails.find((tail) => !isShared(tail)) ?? name;
}

/** The address names the open golden, so that it is still open after a reload or another run. */
function readAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1)).get("golden");
  open(Math.max(names.indexOf(wanted), 0));
}

const names = distinctNames();
find("#verdict").textContent = cases.length ? `${cases.length} failed` : "No golden failed.";
find("#verdict").classList.toggle("failed", cases.length > 0);
names.forEach((name, index) => {
  const button = element("button", { title: name }, labelOf(name));
  button.addEventListener("click", () => {
    history.replaceState(null, "", `#${new URLSearchParams({ golden: name })}`);
    open(index);
  });
  find("#cases").append(button);
});
for (const [id, action] of Object.entries(ACTIONS)) find(`#${id}`).addEventListener("click", action);
for (const screen of findAll(".screen")) {
  let isTouch = false;
  const hover = (cell) => {
    hovered = cell;
    drawInspector();
  };
  screen.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
  screen.addEventListener("pointermove", (event) => event.pointerType !== "touch" && hover(cellAt(event)));
  screen.addEventListener("pointerleave", () => hover(null));
  screen.addEventListener("click", (event) => {
    const cell = cellAt(event, isTouch ? FINGER_PIXELS : 0);
    pin(cell.x === pinned?.x && cell.y === pinned?.y ? null : cell);
  });
}
// The panes scroll together. One that only followed must not lead in turn, or a swipe would stall.
const followedTo = new Map();
for (const stage of findAll(".stage")) {
  stage.addEventListener("scroll", () => {
    if (followedTo.get(stage) === stage.scrollLeft) return;
    followedTo.delete(stage);
    for (const other of findAll(".stage").filter((each) => each !== stage)) {
      other.scrollLeft = stage.scrollLeft;
      followedTo.set(other, other.scrollLeft);
    }
  });
}
find("#scrubber").addEventListener("input", (event) => goTo(event.target.valueAsNumber));
document.addEventListener("keydown", onKey);
if (cases.length) {
  find("main").hidden = false;
  addEventListener("hashchange", readAddress);
  readAddress();
}
