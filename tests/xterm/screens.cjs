// Reads sessions as JSON from standard input, and prints the screens that xterm.js shows in each.
// A session is {size, steps}. A step is text to write, [columns, rows] to resize, or null to look.
// With `whole`, a look includes the scrollback.
const { Terminal } = require("@xterm/headless");
const { Unicode11Addon } = require("@xterm/addon-unicode11");

function colour(cell, side) {
  const value = cell[`get${side}Color`]();
  if (cell[`is${side}RGB`]()) return "#" + (value + 0x1000000).toString(16).slice(1);
  return cell[`is${side}Palette`]() ? value : null;
}

// Its style and colour. These have no public getters that tell the default from a set value.
function underline(cell) {
  if (!cell.isUnderline() || !cell.hasExtendedAttrs()) return [null, null];
  const style = [null, null, "double", "curly", "dotted", "dashed"][cell.extended.underlineStyle];
  const value = cell.extended.underlineColor, mode = value >> 24;
  const rgb = "#" + ((value & 0xffffff) + 0x1000000).toString(16).slice(1);
  return [style, mode === 0 || value === 0x3ffffff ? null : mode === 3 ? rgb : value & 0xff];
}

// The text, then the fields of a Style. Hidden text is blank, as in our frames.
function fields(cell) {
  const text = cell.isInvisible() ? " " : cell.getChars() || " ".repeat(cell.getWidth());
  const attributes = ["Bold", "Dim", "Italic", "Underline", "Inverse", "Strikethrough"];
  const switches = attributes.map((a) => +!!cell[`is${a}`]());
  return [text, colour(cell, "Fg"), colour(cell, "Bg"), ...switches, ...underline(cell), +!!cell.isOverline()];
}

function screenOf({ buffer: { active }, cols, rows }, whole) {
  const screen = [];
  for (let y = whole ? -active.baseY : 0; y < rows; y++) {
    const line = active.getLine(active.baseY + y);
    screen.push([...Array(cols).keys()].map((x) => fields(line.getCell(x))));
  }
  return screen;
}

async function run({ size: [cols, rows], steps, whole }) {
  // Only a resize needs a scrollback. With one, xterm.js can throw when it erases up to its last cell.
  const scrollback = steps.some(Array.isArray) ? 1000 : 0;
  const terminal = new Terminal({ cols, rows, scrollback, allowProposedApi: true, logLevel: "off" });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  terminal.parser.registerOscHandler(8, () => true); // or links would count as underlined
  const screens = [];
  for (const step of steps) {
    if (typeof step === "string") {
      terminal.write(step);
      continue;
    }
    await new Promise((written) => terminal.write("", written));
    if (step) terminal.resize(...step);
    else screens.push(screenOf(terminal, whole));
  }
  return screens;
}

const sessions = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
Promise.all(sessions.map(run)).then((screens) => console.log(JSON.stringify(screens)));
