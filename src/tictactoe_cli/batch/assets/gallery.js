// Filters the cards that gallery.py wrote, and plays a game in a dialog.

const form = find("#filters");
const dialog = find("dialog");
const { formats, played } = document.body.dataset;

const games = findAll(".card").map((card) => ({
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
  find("#count").textContent = part + counted(games.length, "game");
  find("#nothing").hidden = shown.length > 0;
}

// The player. A game's file is fetched only when it is opened.

let showings = Date.now();

function screenOf(game) {
  if (!played) return boardOf(game);
  // A browser goes on with an animation that it knows, so each showing has an address of its own.
  const src = `${game.card.href}?${(showings += 1)}`;
  const loop = document.body.classList.contains("looping");
  const media = ["mp4", "webm"].includes(played)
    ? element("video", { src, loop, autoplay: true, muted: true, controls: true, playsInline: true })
    : element("img", { src, alt: `The game: ${game.moves.join(", ") || "no moves"}` });
  media.addEventListener("error", () => {
    const cause = `${game.name}.${played} cannot be loaded, so only the moves are shown.`;
    media.replaceWith(boardOf(game), element("p", { role: "alert" }, cause));
  });
  return media;
}

/** The card's own board, which plays the moves where no file can. */
function boardOf(game) {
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
  // Browsers ignore `download` on a page from the disk. There the file opens in a tab of its own.
  return element("a", { href, download: "", target: "_blank" }, format);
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
  current.card.focus({ preventScroll: true });
  reveal(current.card);
  current = null;
}

/** Cards off the screen have guessed heights, so the list shifts for a few frames after a jump. */
function reveal(card, framesLeft = 8) {
  if (document.activeElement !== card) return;
  const { top, bottom } = card.getBoundingClientRect();
  card.scrollIntoView({ block: bottom < 0 || top > innerHeight ? "center" : "nearest" });
  if (framesLeft) requestAnimationFrame(() => reveal(card, framesLeft - 1));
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
const KEYS = { arrowleft: ACTIONS.previous, arrowright: ACTIONS.next, r: ACTIONS.restart };

// The address keeps the filters and the open game, so that a view can be bookmarked or sent. An open
// game has an entry of its own in the history, which is why Back closes it.

let goingBack = false;

function writeAddress() {
  if (goingBack) return;
  const chosen = [...new FormData(form), ["game", current?.name]].filter(([, value]) => value);
  const address = `#${new URLSearchParams(chosen)}`;
  const inGame = history.state === "game";
  if (current && !inGame) {
    history.scrollRestoration = "manual"; // Back leaves the list at the game that was open last
    history.pushState("game", "", address);
  } else if (!current && inGame) {
    goingBack = true;
    history.back();
  } else if (address !== (location.hash || "#")) {
    replaceAddress(address);
  }
}

// A browser ignores a page that changes its address too often, as a held key would make it do. So
// after a burst of changes only the latest is written, a little later.
const BURST = { changes: 20, ms: 10_000, thenEveryMs: 400 };
let recentChanges = [];
let laterChange = null;

function replaceAddress(address) {
  const now = performance.now();
  recentChanges = recentChanges.filter((time) => now - time < BURST.ms);
  const wait = recentChanges.length < BURST.changes ? 0 : recentChanges.at(-1) + BURST.thenEveryMs - now;
  clearTimeout(laterChange);
  if (wait > 0) {
    laterChange = setTimeout(writeAddress, wait);
  } else {
    recentChanges.push(now);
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

  const game = games.find(({ name }) => name === asked.get("game"));
  const heeded = { result: result.value, blunders: blunders.value, game };
  const ignored = Object.keys(heeded).filter((key) => asked.get(key) && !heeded[key]);
  const words = ignored.map((key) => `${key}=${asked.get(key)}`).join(" and ");
  const notes = words ? [`The address asks for ${words}, which this gallery does not have.`] : [];
  if (game && !shown.includes(game)) {
    form.reset();
    filter();
    notes.push("The filters in the address would hide its game, so all games are shown.");
  }
  find("#ignored").textContent = notes.join(" ");
  find("#ignored").hidden = notes.length === 0;

  close();
  if (!game || history.state !== "game") writeAddress();
  play(game);
}

addEventListener("popstate", () => {
  const wasOurs = goingBack;
  goingBack = false;
  (wasOurs ? writeAddress : readAddress)();
});
// A reload finds the old place again.
addEventListener("pagehide", () => (history.scrollRestoration = "auto"));

// Pointer and keys.

form.addEventListener("change", () => {
  find("#ignored").hidden = true;
  filter();
  writeAddress();
  scrollTo(0, 0);
});

find("main").addEventListener("click", (event) => {
  const card = event.target.closest(".card");
  if (!card || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  play(shown.find((game) => game.card === card));
});

// Firefox takes a card beneath the header for one in sight, and would leave it there.
find("main").addEventListener("keyup", (event) => event.key === "Tab" && reveal(event.target));

// The second half of a double click or tap would land on whatever the first half has uncovered.
const DOUBLE_CLICK = { ms: 500, pixels: 30 };
let lastClick = null;

function dropSecondClick(event) {
  if (!event.detail) return; // it comes from the keyboard
  const { clientX: x, clientY: y, timeStamp: time } = event;
  const isSecond =
    lastClick &&
    lastClick.wasOpen !== dialog.open &&
    (time - lastClick.time < DOUBLE_CLICK.ms || event.detail > 1) &&
    Math.hypot(x - lastClick.x, y - lastClick.y) < DOUBLE_CLICK.pixels;
  if (isSecond) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    lastClick = { x, y, time, wasOpen: dialog.open };
  }
}
for (const type of ["mousedown", "click", "dblclick"]) addEventListener(type, dropSecondClick, true);

for (const [id, action] of Object.entries(ACTIONS)) find(`#${id}`).addEventListener("click", action);
dialog.addEventListener("click", (event) => event.target === dialog && ACTIONS.close());
dialog.addEventListener("cancel", ACTIONS.close);
dialog.addEventListener("close", () => dialog.open || ACTIONS.close());
addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const seeksVideo = event.target.matches("video") && key !== "r";
  if (current && !seeksVideo) KEYS[key]?.();
});

new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--header", `${target.offsetHeight}px`);
}).observe(find("header"));

form.hidden = false;
readAddress();
