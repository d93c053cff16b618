"use strict";

const find = (selector) => document.querySelector(selector);
const form = find("#filters");
const dialog = find("dialog");
const { formats, played } = document.body.dataset;

const games = [...document.querySelectorAll(".card")].map((card) => ({
  card,
  ...card.dataset,
  name: decodeURIComponent(card.getAttribute("href")).replace(/\.[^.]*$/, ""),
  captions: JSON.parse(card.dataset.captions ?? "{}"),
  moves: card.dataset.moves?.split(" ") ?? [],
  blunders: (card.dataset.blunders?.split(",") ?? []).map((text) => {
    const [number, mark, lost, better] = text.split(" ");
    return { number: Number(number), mark, lost, better };
  }),
}));
let shown = games;
let current = null; // the game that is open

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Filters. With a player chosen, results and blunders are that player's.

const opponent = (mark) => (mark === "X" ? "O" : "X");
const marksOf = (game, player) =>
  ["X", "O"].filter((mark) => !player || game[mark.toLowerCase()] === player);

function hasResult(game, result, marks) {
  if (result === "won") return marks.includes(game.result);
  if (result === "lost") return marks.map(opponent).includes(game.result);
  return !result || game.result === result;
}

function hasBlunders(game, kind, marks) {
  const own = game.blunders.filter((blunder) => marks.includes(blunder.mark));
  if (kind === "none") return own.length === 0;
  return !kind || own.some((blunder) => kind === "any" || blunder.lost === kind);
}

function filter() {
  const { player, result, blunders } = form.elements;
  const [name, kind] = [player.value, blunders.value];
  form.classList.toggle("personal", name !== "");
  player.hidden = player.length === 1;
  if (!name && ["won", "lost"].includes(result.value)) result[0].checked = true;

  const candidates = games.filter((game) => {
    const marks = marksOf(game, name);
    return marks.length > 0 && hasBlunders(game, kind, marks);
  });
  for (const radio of result) {
    const wanted = radio.value;
    const matching = candidates.filter((game) => hasResult(game, wanted, marksOf(game, name)));
    radio.nextElementSibling.textContent = matching.length.toLocaleString("en");
    if (radio.checked) shown = matching;
  }
  const visible = new Set(shown);
  for (const game of games) game.card.toggleAttribute("hidden", !visible.has(game));

  const part = shown.length < games.length ? `${shown.length.toLocaleString("en")} of ` : "";
  const noun = games.length === 1 ? "game" : "games";
  find("#count").textContent = `${part}${games.length.toLocaleString("en")} ${noun}`;
  find("#nothing").hidden = shown.length > 0;
}

// The player. A game's file is fetched only when it is opened.

let showings = Date.now();

function screenOf(game) {
  // A browser goes on with an animation that it knows, so each showing has an address of its own.
  const src = `${game.card.href}?${(showings += 1)}`;
  if (played === "mp4" || played === "webm") {
    const loop = document.body.classList.contains("looping");
    return element("video", { src, loop, autoplay: true, muted: true, controls: true, playsInline: true });
  }
  if (played) return element("img", { src, alt: `The game: ${game.moves.join(", ") || "no moves"}` });

  // No format of this batch moves in a browser, so the card's own board does.
  const board = game.card.querySelector("svg").cloneNode(true);
  let move = 1;
  for (const shape of board.querySelectorAll(":not(.given)")) {
    shape.style.setProperty("--move", move);
    if (shape.tagName === "path") move += 1;
  }
  return board;
}

function moveOf(game, cell, index) {
  const mark = index % 2 ? opponent(game.first) : game.first;
  const item = element("li", { className: mark }, element("b", {}, mark), ` ${cell}`);
  const blunder = game.blunders.find(({ number }) => number === index + 1);
  if (blunder) {
    item.append(element("em", {}, `throws away a ${blunder.lost}; better was ${blunder.better}`));
  }
  if (game.captions[index + 1]) item.append(element("q", {}, game.captions[index + 1]));
  return item;
}

function fileOf(game, format) {
  const href = `${encodeURIComponent(game.name)}.${format}`;
  return element("a", { href, download: "" }, format);
}

function play(game) {
  if (!game) return;
  current = game;
  const facts = [...game.card.children].slice(1).map((fact) => fact.cloneNode(true));
  dialog.dataset.result = game.result;
  find("#screen").replaceChildren(screenOf(game));
  find("#facts").replaceChildren(...facts);
  find("#moves").replaceChildren(...game.moves.map((cell, at) => moveOf(game, cell, at)));
  find("#id").textContent = game.id ?? "";
  find("#files").replaceChildren(...formats.split(" ").map((format) => fileOf(game, format)));
  find("#previous").disabled = game === shown[0];
  find("#next").disabled = game === shown.at(-1);
  if (!dialog.open) dialog.showModal();
  if (!dialog.querySelector(":focus:not(:disabled)")) find("#restart").focus();
  find("aside").scrollTop = 0;
  writeAddress();
}

function close() {
  if (!current) return;
  dialog.close();
  find("#screen").replaceChildren();
  current.card.focus();
  current = null;
}

const ACTIONS = {
  previous: () => play(shown[shown.indexOf(current) - 1]),
  next: () => play(shown[shown.indexOf(current) + 1]),
  restart: () => play(current),
  close: () => {
    close();
    writeAddress();
  },
};
const KEYS = { ArrowLeft: ACTIONS.previous, ArrowRight: ACTIONS.next, r: ACTIONS.restart };

// The address keeps the filters and the open game, so that a view can be bookmarked or sent. An open
// game has an entry of its own in the history, which is why Back closes it.

let goingBack = false;

function writeAddress() {
  if (goingBack) return;
  const chosen = [...new FormData(form), ["game", current?.name]].filter(([, value]) => value);
  const address = `#${new URLSearchParams(chosen)}`;
  const inGame = history.state === "game";
  if (current && !inGame) {
    history.pushState("game", "", address);
  } else if (!current && inGame) {
    goingBack = true;
    history.back();
  } else if (address !== (location.hash || "#")) {
    history.replaceState(history.state, "", address);
  }
}

/** A player who has no game here is added to the list, so that the empty page explains itself. */
function choosePlayer(name) {
  const { player } = form.elements;
  const folded = (text) => text.normalize("NFKC").toLowerCase();
  const known = [...player].find(({ value }) => folded(value) === folded(name));
  (known ?? player.appendChild(new Option(`${name} (0)`, name))).selected = true;
}

function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const { result, blunders } = form.elements;
  form.reset();
  choosePlayer(asked.get("player") ?? "");
  result.value = asked.get("result") ?? "";
  if (document.body.classList.contains("annotated")) blunders.value = asked.get("blunders") ?? "";
  blunders.value ||= "";
  filter();

  const game = shown.find(({ name }) => name === asked.get("game"));
  const heeded = { result: result.value, blunders: blunders.value, game };
  const ignored = Object.keys(heeded).filter((key) => asked.get(key) && !heeded[key]);
  const words = ignored.map((key) => `${key}=${asked.get(key)}`).join(" and ");
  find("#ignored").textContent = `The address asks for ${words}, which this gallery does not have.`;
  find("#ignored").hidden = ignored.length === 0;

  close();
  if (!game || history.state !== "game") writeAddress();
  play(game);
}

addEventListener("popstate", () => {
  const wasOurs = goingBack;
  goingBack = false;
  (wasOurs ? writeAddress : readAddress)();
});
// Back leaves the list at the game that was open last. A reload finds the old place again.
addEventListener("pageshow", () => setTimeout(() => (history.scrollRestoration = "manual")));
addEventListener("pagehide", () => (history.scrollRestoration = "auto"));

// Pointer and keys.

form.addEventListener("change", () => {
  find("#ignored").hidden = true;
  filter();
  writeAddress();
  scrollTo(0, 0);
});

let justOpened = false;

find("main").addEventListener("click", (event) => {
  const card = event.target.closest(".card");
  if (!card || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  justOpened = true;
  play(shown.find((game) => game.card === card));
});

/** The second half of a double click on a card lands on whatever has just opened there. */
function dropSecondClick(event) {
  justOpened &&= event.detail > 1;
  if (!justOpened) return;
  event.preventDefault();
  event.stopPropagation();
}
for (const type of ["mousedown", "click", "dblclick"]) dialog.addEventListener(type, dropSecondClick, true);

for (const [id, action] of Object.entries(ACTIONS)) find(`#${id}`).addEventListener("click", action);
dialog.addEventListener("click", (event) => event.target === dialog && ACTIONS.close());
dialog.addEventListener("cancel", ACTIONS.close);
dialog.addEventListener("close", () => dialog.open || ACTIONS.close());
addEventListener("keydown", (event) => {
  // A video that has the focus seeks with the arrows, and with Alt they are the browser's.
  const isTaken = event.target.matches("video") || event.altKey || event.ctrlKey || event.metaKey;
  if (current && !isTaken) KEYS[event.key]?.();
});

new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--header", `${target.offsetHeight}px`);
}).observe(find("header"));

form.hidden = false;
readAddress();
