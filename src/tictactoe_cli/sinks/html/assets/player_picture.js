// Shows any moment of the SVG, by the times in its style sheet, and reads its text.

const svg = find("#screen svg");
const length = +find("input").max;
const [gridLeft, gridTop, cellWidth, cellHeight] = find("main").dataset.grid.split(" ").map(Number);

/** Each moment at which a drawing comes or goes, in order. Each is out of the page until then. */
function readSwitches() {
  const sheet = svg.querySelector("style")?.textContent ?? "";
  const rhythms = new Map();
  for (const [, name, rule] of sheet.matchAll(/@keyframes (\w+)([^@]+)/g)) {
    const toMs = (key) => (key === "to" ? length : Math.round((parseFloat(key) * length) / 100));
    rhythms.set(name, [0, ...rule.match(/[\d.]+%|to/g).map(toMs)]);
  }
  return [...svg.querySelectorAll('[style^="--t"]')].flatMap((drawing) => {
    const [name, delay] = drawing.getAttribute("style").slice(4).split(" ");
    const pair = [new Comment(), drawing];
    drawing.replaceWith(pair[0]);
    return rhythms.get(name).map((ms) => [ms + Math.round(parseFloat(delay) * 1000), pair]);
  }).filter(([ms]) => ms < length).sort((one, other) => one[0] - other[0]);
}
const switches = readSwitches();
let done = 0;

function showMoment(ms) {
  const changed = new Set();
  const flip = ([, pair]) => changed.delete(pair) || changed.add(pair);
  while (switches[done]?.[0] <= ms) flip(switches[done++]);
  while (switches[done - 1]?.[0] > ms) flip(switches[--done]);
  for (const pair of changed) pair[0].replaceWith(pair.reverse()[0]);
  return changed.size;
}

const darkMode = matchMedia("(prefers-color-scheme: dark)");
const drawings = () => findAll("g[font-family]").at(-darkMode.matches);

/** Rows of characters. The second cell of a wide one is empty. */
function readRows() {
  const rows = [];
  for (const group of drawings().querySelectorAll(":scope > [transform]")) {
    if (group.transform.baseVal[0].matrix.f < gridTop) continue; // the window's title
    for (const node of group.querySelectorAll("text, use")) {
      const numbers = (name) => node.getAttribute(name).split(" ").map(Number);
      const [xs, ys, text] = [numbers("x"), numbers("y"), node.textContent];
      const symbol = node.href && svg.getElementById(node.href.baseVal.slice(1)).dataset;
      const isRun = node.hasAttribute("textLength");
      const chars = symbol ? (symbol.wide ? [symbol.wide, ""] : [symbol.char])
        : isRun || xs.length > 1 ? [...text] : xs[0] % 1 ? [text, ""] : [text];
      const first = isRun ? xs[0] - (text.length - 1) / 2 : Math.floor(xs[0]);
      chars.forEach((char, n) => {
        const y = Math.round(((ys[n] ?? ys.at(-1)) * cellWidth) / cellHeight);
        if (char !== " ") (rows[y] ??= [])[n && n in xs ? xs[n] : first + n] = char;
      });
    }
  }
  return Array.from(rows, (row) => Array.from(row ?? [], (char) => char ?? " "));
}

/** Lays the text over the picture, unseen, each character as wide as its cells. */
function layText(pre) {
  const pen = Object.assign(element("canvas").getContext("2d"), { font: "16px monospace" });
  const spacing = (char, cells) => `${cells * cellWidth - pen.measureText(char).width}px`;
  const fitted = (char, x, row) => /^[ -~]?$/.test(char) ? char
    : element("span", { style: `letter-spacing:${spacing(char, row[x + 1] === "" ? 2 : 1)}` }, char);
  Object.assign(pre.style, { letterSpacing: spacing("0", 1), lineHeight: `${cellHeight}px` });
  readRows().forEach((row, y) => pre.append(y ? "\n" : "", ...row.map(fitted)));
  pre.normalize();
}

function placeText(pre) {
  const { a, e, f } = svg.getScreenCTM();
  const { x, y } = svg.getBoundingClientRect();
  pre.style.transform = `matrix(${[a, 0, 0, a, e - x + a * gridLeft, f - y + a * gridTop]})`;
}
