// Draws the three screens, and the outlines of what changed in them.

const BLOCKS = { "█": "full", "▀": "upper", "▄": "lower", "░": "light", "▒": "medium", "▓": "dark" };
const MOST_OUTLINES = 200;

const MARKS = Object.fromEntries(
  ["same", "gone", "new", "retyped", "restyled", "cursor"].map((classes) => [classes, { classes }]),
);

/** The expected row that an actual row is held against. There is none for a new row. */
const sourceOf = ({ moved }, y) => (moved ? (moved.find(([, j]) => j === y)?.[0] ?? null) : y);

function differenceAt(step, y) {
  const { pictures, cursors } = step;
  const source = sourceOf(step, y);
  const [before, after] = [cellsOf(pictures.expected[source]), cellsOf(pictures.actual[y])];
  return after.map(({ char, style }, x) => {
    const old = before[x];
    const hasCursor = isAt(cursors[0], x, source) || isAt(cursors[1], x, y);
    if (char === old.char && hasCursor) return { char, style: MARKS.cursor };
    if (char === old.char) return { char, style: style === old.style ? MARKS.same : MARKS.restyled };
    if (char === " " && isNarrow(before, x)) return { char: old.char, style: MARKS.gone };
    return { char, style: old.char === " " ? MARKS.new : MARKS.retyped };
  });
}

/** The cells that differ in a step, in reading order. */
function* changedCells(step) {
  if (golden.alone) return;
  const { expected, actual } = step.pictures;
  for (let y = 0; y < golden.size[1]; y += 1) {
    if ((expected[sourceOf(step, y)] ?? 0) === (actual[y] ?? 0)) continue;
    for (const [x, { style }] of differenceAt(step, y).entries()) if (style !== MARKS.same) yield { x, y };
  }
}

const isAt = (cursor, x, y) => cursor?.[0] === x && cursor[1] === y;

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
    if (style.underline) span.style.setProperty("--underline", style.underline);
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

// ---- Changes within a frame

const union = (a, b) => ({
  ...a,
  left: Math.min(a.left, b.left),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
});

/** Boxes around changed cells that are close together. Each is small enough to be seen at once. */
function groupsOf(step) {
  const [columns, rows] = cellsInSight();
  const groups = [];
  let open = []; // the numbers of the groups that reach down to the row above
  for (const { x, y } of changedCells(step)) {
    const cell = { first: { x, y }, left: x, right: x + 1, top: y, bottom: y + 1 };
    // Rows that are neighbours on only one side share no box.
    const follows = y > 0 && sourceOf(step, y) === (sourceOf(step, y - 1) === null ? null : sourceOf(step, y - 1) + 1);
    open = open.filter((n) => groups[n] && groups[n].bottom >= (follows ? y : y + 1));
    const gap = sourceOf(step, y) === null ? Infinity : 3; // a new row is one change
    let home = null;
    for (const n of open.filter((n) => x >= groups[n].left - gap && x < groups[n].right + gap)) {
      const joined = home === null ? union(groups[n], cell) : union(groups[home], groups[n]);
      if (joined.right - joined.left > columns || joined.bottom - joined.top > rows) continue;
      groups[n] = null;
      groups[(home ??= n)] = joined;
    }
    if (home === null) open.push(groups.push(cell) - 1);
  }
  return groups.filter(Boolean);
}

function drawOutlines() {
  const percent = (cells, axis) => `${(100 * cells) / golden.size[axis]}%`;
  const outlineOf = (box) => {
    const isCurrent = box.first && box.first === changes[change].first && changes.length > 1;
    const span = element("span", { className: isCurrent ? "current" : box.first ? "" : "removed" });
    const [width, height] = [percent(box.right - box.left, 0), percent(box.bottom - box.top, 1)];
    Object.assign(span.style, { left: percent(box.left, 0), top: percent(box.top, 1), width, height });
    return span;
  };
  const drawn = changes.length <= MOST_OUTLINES ? changes : [changes[change]];
  const step = golden.steps[position];
  const gone = (step.moved ?? []).filter(([, j]) => j === null);
  const goneRows = gone.map(([y]) => ({ left: 0, right: golden.size[0], top: y, bottom: y + 1 }));
  for (const pane of findAll(".panes figure")) {
    const boxes = drawn.map((box) => boxIn(pane, box)).filter(Boolean);
    pane.querySelector(".outlines").replaceChildren(...[...boxes, ...(pane.id === "expected" ? goneRows : [])].map(outlineOf));
  }
}

/** Boxes are in the rows of the actual screen. This is where one is in a pane, if it is there at all. */
function boxIn(pane, box) {
  const top = pane.id === "expected" ? sourceOf(golden.steps[position], box.top) : box.top;
  return top === null ? null : { ...box, top, bottom: top + box.bottom - box.top };
}
