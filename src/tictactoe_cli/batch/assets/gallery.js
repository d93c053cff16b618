"use strict";

const find = (selector) => document.querySelector(selector);
const form = find("#filters");
const dialog = find("dialog");
const { formats, played } = document.body.dataset;

const games = [...document.querySelectorAll(".card")].map((card) => ({
  card,
  ...card.dataset,
  moves: card.dataset.moves?.split(" ") ?? [],
  blunders: (card.dataset.blunders?.split(",") ?? []).map((text) => {
    const [number, mark, lost, better] = text.split(" ");
    return { number: Number(number), mark, lost, better };
  }),
}));
let shown = games;
let current = 0;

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

// The address keeps the filters, so that a view can be bookmarked or sent.

function readAddress() {
  form.reset();
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    if (["player", "result", "blunders"].includes(name)) form.elements[name].value = value;
  }
  filter();
}

form.addEventListener("change", () => {
  filter();
  const chosen = [...new FormData(form)].filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
  scrollTo(0, 0);
});

// The player. A game's file is fetched only when it is opened.

function screenOf(game) {
  const src = game.card.href;
  if (played === "mp4") {
    return element("video", { src, autoplay: true, muted: true, loop: true, controls: true });
  }
  if (played) return element("img", { src, alt: `The game: ${game.moves.join(", ")}` });

  // No format of this batch moves in a browser, so the card's own board does.
  const board = game.card.querySelector("svg").cloneNode(true);
  let move = 1;
  for (const shape of board.children) {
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
  return item;
}

function fileOf(game, format) {
  const href = game.card.getAttribute("href").replace(/\.[^.]*$/, `.${format}`);
  return element("a", { href, download: "" }, format);
}

function play(index) {
  const game = shown[index];
  if (!game) return;
  current = index;
  const facts = [...game.card.children].slice(1).map((fact) => fact.cloneNode(true));
  dialog.dataset.result = game.result;
  find("#screen").replaceChildren(screenOf(game));
  find("#facts").replaceChildren(...facts);
  find("#moves").replaceChildren(...game.moves.map((cell, at) => moveOf(game, cell, at)));
  find("#id").textContent = game.id ?? "";
  find("#files").replaceChildren(...formats.split(" ").map((format) => fileOf(game, format)));
  find("#previous").disabled = index === 0;
  find("#next").disabled = index === shown.length - 1;
  if (!dialog.open) dialog.showModal();
}

find("main").addEventListener("click", (event) => {
  const card = event.target.closest(".card");
  if (!card || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  play(shown.findIndex((game) => game.card === card));
});
find("#previous").addEventListener("click", () => play(current - 1));
find("#next").addEventListener("click", () => play(current + 1));
find("#close").addEventListener("click", () => dialog.close());
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("close", () => dialog.open || find("#screen").replaceChildren());
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (dialog.open && step) play(current + step);
});
addEventListener("hashchange", readAddress);

form.hidden = false;
readAddress();
