// The line that describes one cell on both sides.

const FINGER_PIXELS = 22;

/** A finger is wider than a cell, so a tap goes to a changed cell that is near it. */
function cellAt({ currentTarget, clientX, clientY }, reach = 0) {
  const box = currentTarget.getBoundingClientRect();
  const [columns, rows] = golden.size;
  const [width, height] = [box.width / columns, box.height / rows];
  const [left, top] = [clientX - box.left, clientY - box.top];
  const distance = ({ x, y }) => Math.hypot((x + 0.5) * width - left, (y + 0.5) * height - top);
  const near = reach ? [...changedCells(golden.steps[position])].filter((cell) => distance(cell) < reach) : [];
  const cell = onScreen(left / width, top / height);
  if (currentTarget.closest("#expected") && golden.steps[position].moved) {
    return { ...cell, y: golden.steps[position].moved.find(([i]) => i === cell.y)?.[1] ?? cell.y };
  }
  return near.sort((a, b) => distance(a) - distance(b))[0] ?? cell;
}

function onScreen(column, row) {
  const [x, y] = [column, row].map((at, axis) => Math.max(0, Math.min(Math.floor(at), golden.size[axis] - 1)));
  return { x, y };
}

const inspectedCell = () => pinned ?? hovered ?? changes[change]?.first;

function pin(cell) {
  pinned = cell;
  drawInspector();
}

/** Code points tell apart what looks alike, such as a space and a no-break space. */
function codePoints(char) {
  if (/^[ -~─-▟]$/.test(char)) return "";
  return Array.from(char, (each) => ` U+${each.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`).join("");
}

function describeCell({ x, y }) {
  const step = golden.steps[position];
  const [expected, actual] = SIDES.map((side, n) => {
    if (!step[side]) return "has no such frame";
    const row = side === "expected" ? sourceOf(step, y) : y;
    if (row === null && step.pictures.actual[y]) return "has no such row";
    const cells = cellsOf(step.pictures[side][row]);
    const { char, style } = cells[x].char === "" ? cells[x - 1] : cells[x];
    return `${style.name} “${char}”${codePoints(char)}${isAt(step.cursors[n], x, row) ? " (the cursor)" : ""}`;
  });
  const what = golden.alone || expected === actual ? actual : `expected ${expected}, actual ${actual}`;
  return `Row ${y + 1}, column ${x + 1}: ${what}`;
}

function drawInspector() {
  const cell = inspectedCell();
  find("#player").classList.toggle("inspecting", Boolean(cell));
  find("#player").classList.toggle("pinned", Boolean(pinned));
  find("#inspector").textContent = cell ? describeCell(cell) : golden.alone ? "" : "No cell differs.";
  find("#pin-hint").textContent = pinned ? "Pinned: choose it again to let go." : "Choose a cell to pin it.";
  if (!cell) return;
  setVariables(cell);
  find("#expected").style.setProperty("--y", sourceOf(golden.steps[position], cell.y) ?? -golden.size[1]);
}

function movePin(across, down) {
  const { x, y } = inspectedCell() ?? { x: 0, y: 0 };
  pin(onScreen(x + across, y + down));
  reveal(boxOf(pinned));
}
