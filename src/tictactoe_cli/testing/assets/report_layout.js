// Fits the panes to the window, and scrolls a change into sight.

const ZOOM = { step: 1.25, least: 0.25, most: 4 };
// In pixels. A screen that would fit only in a smaller font than `least` scrolls sideways.
const FONT = { least: 8, comfortable: 11, scrolling: matchMedia("(pointer: coarse)").matches ? 14 : 12, most: 20 };
const PANE = { narrowest: 240, gap: 12, edges: 20, caption: 90 };
const CELL = { width: 0.605, height: 1.17 }; // in em

let sight = { across: 3, font: FONT.most, width: 0, height: 0 }; // what one pane has, in pixels
let reading = { pane: null, scrolledTo: null };

/** Three panes side by side, or two, or one: as many as can each show whole rows legibly. */
function fit() {
  const widthFor = (across) => (find(".panes").clientWidth + PANE.gap) / across - PANE.gap - PANE.edges;
  const fontFor = (across) => widthFor(across) / golden.size[0] / CELL.width;
  const fits = (across, font) => !golden.alone && widthFor(across) >= PANE.narrowest && fontFor(across) >= font;
  const across = fits(3, FONT.comfortable) ? 3 : fits(2, FONT.least) ? 2 : 1;
  const height = innerHeight - find("#dock").offsetHeight;
  const above = find(".panes").getBoundingClientRect().top + scrollY + PANE.caption;
  const forHeight = Math.max((height - above) / golden.size[1] / CELL.height, FONT.scrolling);
  const font = fontFor(across) < FONT.least ? FONT.scrolling : Math.min(fontFor(across), forHeight, FONT.most);
  sight = { across, font, width: widthFor(across), height };
  find("#player").dataset.across = across;
  setVariables({ across, font, zoom });
}

function cellsInSight() {
  const em = sight.font * zoom;
  const room = [(sight.width + 1) / CELL.width, (0.8 * sight.height) / CELL.height];
  return room.map((pixels) => Math.max(1, Math.floor(pixels / em)));
}

/** The pane that is most in sight. Only the reader's own scrolling changes which one that is. */
function paneBeingRead() {
  if (reading.scrolledTo === scrollY) return reading.pane;
  const inSight = (pane) => {
    const { top, bottom } = pane.querySelector(".screen").getBoundingClientRect();
    return Math.round(Math.min(bottom, find("#dock").getBoundingClientRect().top) - Math.max(top, 0));
  };
  const panes = findAll(".panes figure").filter((pane) => pane.offsetWidth);
  return panes.sort((a, b) => inSight(b) - inSight(a) || a.offsetTop - b.offsetTop)[0];
}

/** How far to scroll so that start..end is within low..high, with some room around it. */
function distanceTo(start, end, low, high) {
  if (start >= low && end <= high) return 0;
  const room = Math.max(0, Math.min((high - low - (end - start)) / 2, 90));
  return start < low ? start - low - room : end - high + room;
}

/** Scrolls the page, and the panes if they are narrower than the screen, to a box of cells. */
function reveal(box) {
  if (!box) return;
  const read = paneBeingRead();
  const pane = boxIn(read, box) ? read : find("#actual");
  box = boxIn(pane, box);
  const stage = pane.querySelector(".stage");
  const [screen, frame] = [pane.querySelector(".screen"), stage].map((each) => each.getBoundingClientRect());
  const [left, right] = [box.left, box.right].map((x) => screen.left + (x * screen.width) / golden.size[0]);
  const [top, bottom] = [box.top, box.bottom].map((y) => screen.top + (y * screen.height) / golden.size[1]);
  stage.scrollLeft += distanceTo(left, right, frame.left, frame.right);
  scrollBy(0, distanceTo(top, bottom, 0, innerHeight - find("#dock").offsetHeight));
  reading = { pane, scrolledTo: scrollY };
}

const boxOf = (cell) => cell && { left: cell.x, right: cell.x + 1, top: cell.y, bottom: cell.y + 1 };

function refit() {
  if (!golden) return;
  fit();
  show(position, change);
}

function zoomBy(factor) {
  zoom = Math.max(ZOOM.least, Math.min(zoom * factor, ZOOM.most));
  refit();
  reveal(boxOf(pinned) ?? changes[change]);
}

function setVariables(values) {
  for (const [name, value] of Object.entries(values)) find("#player").style.setProperty(`--${name}`, value);
}
