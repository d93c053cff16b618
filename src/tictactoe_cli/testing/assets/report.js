// Plays the cases that html_report.py wrote. The other report_*.js files come before this one.

const cases = JSON.parse(find("#data").textContent);

const SIDES = ["expected", "actual"];
const SHORTEST_WAIT_MS = 16;

let golden = null; // the open case, unpacked
let position = 0;
let changes = []; // the groups of changed cells at that position
let change = 0; // the one of them that was stepped to
let timer = null;
let zoom = 1;
let pinned = null; // the cell that was clicked
let hovered = null; // the cell under the mouse

// ---- Unpacking

function unpackFrames(packed, [skipped, start] = [0, 0]) {
  return packed.map(([rows, duration, marker, origin, status], index) => {
    start += duration;
    return { rows, duration, marker, origin, status, number: skipped + index + 1, start: start - duration };
  });
}

/** Where one side lacks a frame, its picture is still that of the frame before. */
function unpack(packed) {
  const frames = { expected: unpackFrames(packed.expected), actual: unpackFrames(packed.actual, packed.skipped) };
  let pictures = { expected: [], actual: [] };
  const steps = packed.steps.map(([i, j, changes, { cursors = [], moved, told = [] }]) => {
    const [expected, actual] = [frames.expected[i], frames.actual[j]];
    pictures = { expected: expected?.rows ?? pictures.expected, actual: actual?.rows ?? pictures.actual };
    return { expected, actual, changes, cursors, pictures, told, moved };
  });
  const differences = steps.flatMap((step, index) => (step.changes.length ? [index] : []));
  return { ...packed, steps, differences, size: usedSize(packed, steps), isTimed: !frames.actual.at(-1).origin };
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

// ---- Showing a step

function setFacts(pane, text) {
  find(`#${pane} .facts`).textContent = text;
}

const quoted = (marker) => (marker === null ? "none" : `“${marker}”`);

function factsOf(frame) {
  if (!frame) return "no such frame";
  const marker = frame.marker === null ? "" : `\n${quoted(frame.marker)}`;
  // How long a failed program's last screen would have stayed is not known.
  const isLast = golden.alone && frame === golden.steps.at(-1).actual;
  const times = [`at ${frame.start / 1000} s`, isLast ? "the last screen" : `lasts ${frame.duration} ms`];
  const facts = [`frame ${frame.number}`, ...(golden.isTimed ? times : [frame.origin]), frame.status && endingOf(frame)];
  return facts.filter(Boolean).join(" · ") + marker;
}

const endingOf = ({ status }) => (status ? (status > 0 ? `exit status ${status}` : `signal ${-status}`) : "no failure");

function verdictOf({ expected, actual, changes, cursors }) {
  const details = {
    timing: () => `timing: ${expected.duration} → ${actual.duration} ms`,
    marker: () => `marker: ${quoted(expected.marker)} → ${quoted(actual.marker)}`,
    cursor: () => (cursors[0] ? (cursors[1] ? "cursor moved" : "cursor is gone") : "cursor appeared"),
    "exit status": () => `ending: ${endingOf(expected)} → ${endingOf(actual)}`,
    inserted: () => "frame inserted",
    removed: () => "frame removed",
  };
  return changes.map((change) => details[change]?.() ?? `${change} changed`).join(" · ") || "equal";
}

/** Shows a step. `wanted` is the number of a change in it, or -1 for the last. */
function show(index, wanted = 0) {
  position = Math.max(0, Math.min(index, golden.steps.length - 1));
  const step = golden.steps[position];
  for (const side of SIDES) {
    const rows = step.pictures[side];
    drawScreen(side, (y) => rows[y], (y) => cellsOf(rows[y]));
    setFacts(side, factsOf(step[side]));
    find(`#${side}`).classList.toggle("absent", !step[side]);
  }
  const keyAt = (y) => [step.pictures.expected[sourceOf(step, y)], step.pictures.actual[y], step.cursors, step.moved];
  drawScreen("difference", keyAt, (y) => differenceAt(step, y));
  setFacts("difference", verdictOf(step));
  find("#difference").classList.toggle("differs", step.changes.length > 0);
  find("#summary").textContent = verdictOf(step);
  find("#told").replaceChildren(...step.told.map((sentence) => element("li", {}, sentence)));
  changes = groupsOf(step);
  change = Math.max(0, Math.min(wanted < 0 ? Infinity : wanted, changes.length - 1));
  drawOutlines();

  find("#position").value = describePosition();
  find("#scrubber").value = position;
  // Not `disabled`, which would take the focus, and with it the keys, away.
  find("#previous").ariaDisabled = !previousDifference();
  find("#next").ariaDisabled = !nextDifference();
  drawInspector();
}

function describePosition() {
  if (golden.alone) return `frame ${golden.steps[position].actual.number} of ${golden.steps.at(-1).actual.number}`;
  const rank = golden.differences.indexOf(position) + 1;
  const total = golden.differences.length;
  const within = changes.length > 1 ? `, change ${change + 1} of ${changes.length}` : "";
  return rank ? `difference ${rank} of ${total}${within}` : counted(total, "difference");
}

// ---- Playing

/** The position and the change to step to. Every change of a frame comes before the next frame. */
function nextDifference() {
  if (change + 1 < changes.length) return [position, change + 1];
  const index = golden.differences.find((each) => each > position);
  return index === undefined ? null : [index, 0];
}

function previousDifference() {
  if (change > 0) return [position, change - 1];
  const index = golden.differences.findLast((each) => each < position);
  return index === undefined ? null : [index, -1];
}

function setTimer(next) {
  clearTimeout(timer);
  timer = next;
  find("#play").firstChild.textContent = timer === null ? "Play" : "Pause";
}

function goTo(index = position) {
  setTimer(null);
  show(index);
  reveal(boxOf(pinned) ?? changes[change]);
}

function goToDifference(place) {
  if (!place) return;
  setTimer(null);
  show(...place);
  reveal(changes[change]);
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
  const [list, button] = [find("#cases"), find("#cases").children[index]];
  const top = button.offsetTop - list.scrollTop;
  list.scrollTop += distanceTo(top, top + button.offsetHeight, 0, list.clientHeight);
  find("#message").textContent = cases[index].message;
  find("#headline").hidden = !cases[index].headline;
  find("#headline b").textContent = names[index];
  find("#headline span").textContent = cases[index].headline;
  drawMedia(cases[index].media ?? []);
  golden = cases[index].steps ? unpack(cases[index]) : null;
  find("#player").hidden = !golden;
  if (!golden) return;

  const [columns, rows] = golden.size;
  setVariables({ columns, rows, steps: golden.steps.length });
  find("#player").classList.toggle("single", Boolean(golden.alone));
  pinned = hovered = null;
  for (const screen of findAll(".screen")) {
    screen.replaceChildren(...Array.from({ length: rows }, () => element("div")));
  }
  drawTimeline();
  show(golden.differences[0] ?? 0); // what it tells takes room
  fit();
  reading = { pane: find(golden.alone || sight.across > 1 ? "#actual" : "#difference"), scrolledTo: scrollY };
  goToDifference([golden.alone ? Infinity : golden.differences[0], 0]);
}

/** Goldens of one name, as the repeats of a test are, get a number each. */
function distinctNames() {
  const uses = new Map();
  return cases.map(({ name: file, source }) => {
    const name = source ? `${source}: ${file}` : file;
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
addEventListener("resize", refit);
history.scrollRestoration = "manual"; // a reload opens on the first change, wherever the page was
if (cases.length) {
  find("main").hidden = false;
  addEventListener("hashchange", readAddress);
  readAddress();
}
