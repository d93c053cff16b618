// The controls.

const root = document.documentElement;
const [main, screen, pre, bar, track, slider, hint, menu, playButton, copyButton] =
  "main #screen pre nav #track input output select #play #copy".split(" ").map(find);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const moments = [0, ...switches.map(([ms]) => ms), length];
const clock = (ms) => new Date(ms).toISOString().slice(11, 19).replace(/^00:0?|^0/, "");
const chapters = [...menu.options].map((option, n) => {
  const [ms, name] = [+option.value, option.text || `Chapter ${n + 1}`];
  option.text = `${clock(ms)}\u2002${name}`;
  if (ms) track.prepend(element("i", { style: `--at:${ms / length}` }));
  return { ms, name };
});
const starts = [0, ...chapters.map(({ ms }) => ms), length];
const chapterAt = (ms) => chapters.findLastIndex((chapter) => chapter.ms <= ms);
const setText = (node, text) => node.textContent === text || (node.textContent = text);
let [now, playing, dragging, isPoster, inView] = [0, false, false, false, true];
let lastTick, nextTick, click, hovering, laid;

function seek(ms, redraw) {
  [now, isPoster] = [Math.min(Math.max(ms, 0), length), false];
  if (showMoment(now) || redraw) {
    const padding = drawings().querySelector('rect[x="0"]');
    screen.style.setProperty("--padding", padding?.getAttribute("fill") ?? "");
  }
  // The text must be there before a press, for a drag to select it.
  const wanted = switches.length && (hovering || !playing) ? done : -1;
  if (wanted !== laid) {
    laid = wanted;
    pre.replaceChildren();
    if (laid >= 0) layText(pre);
  }
  const chapter = chapterAt(now);
  slider.value = now;
  slider.ariaValueText = clock(now);
  track.style.setProperty("--played", `${(100 * now) / length}%`);
  setText(find("time"), clock(now));
  setText(find("label span"), chapters[chapter]?.name ?? "Chapters");
  if (menu.selectedIndex !== chapter) menu.selectedIndex = chapter;
}

function tick(time) {
  const passed = inView && !dragging ? time - (lastTick ?? time) : 0;
  [lastTick, nextTick] = [time, requestAnimationFrame(tick)];
  if (passed) seek(root.matches(".loop") ? (now + passed) % length : now + passed);
  if (now === length && passed) play(false);
}

function play(on = !playing) {
  [playing, lastTick] = [on, undefined];
  cancelAnimationFrame(nextTick);
  playButton.className = on ? "on" : "";
  playButton.title = `${(playButton.ariaLabel = on ? "Pause" : "Play")} (Space)`;
  seek(on && (isPoster || now === length) ? 0 : now, true);
  if (!on) return;
  getSelection().removeAllRanges();
  nextTick = requestAnimationFrame(tick);
}

function copy() {
  play(false);
  getSelection().selectAllChildren(pre);
  copyButton.className = document.execCommand("copy") ? "on" : "";
  setTimeout(() => (copyButton.className = ""), 1500);
}

const fullScreen = () => document.fullscreenElement ? document.exitFullscreen() : main.requestFullscreen?.();
const next = (times) => seek(times.find((ms) => ms > now) ?? length);
const previous = (times) => seek(times.findLast((ms) => ms < now - 500 * playing) ?? 0);
const jump = Math.min(5000, length / 10);
const keys = {
  " ": () => play(),
  arrowleft: () => seek(now - jump),
  arrowright: () => seek(now + jump),
  arrowup: () => previous(starts),
  arrowdown: () => next(starts),
  ",": () => (play(false), previous(moments)),
  ".": () => (play(false), next(moments)),
  home: () => seek(0),
  end: () => (play(false), seek(length)),
  c: copy,
  f: fullScreen,
};

function connectControls() {
  playButton.onclick = () => play();
  copyButton.onclick = copy;
  Object.assign(find("#full"), { onclick: fullScreen, hidden: !document.fullscreenEnabled });
  find("time").dataset.length = clock(length);
  find("label").hidden = !chapters.length;
  menu.onchange = () => seek(+menu.value);
  slider.oninput = () => seek(+slider.value);
  slider.onpointerdown = () => (dragging = true);
  onpointerup = onpointercancel = () => (dragging = false);
  slider.onpointermove = ({ offsetX }) => {
    const at = Math.min(Math.max((offsetX - 6) / (slider.clientWidth - 12), 0), 1);
    hint.style = `--at:${100 * at}%`;
    hint.value = `${clock(at * length)}  ${chapters[chapterAt(at * length)]?.name ?? ""}`.trim();
  };
  onkeydown = (event) => {
    const key = keyOf(event);
    if (!Object.hasOwn(keys, key) || event.target.matches(key === " " ? "button, select" : "select")) return;
    event.preventDefault();
    keys[key]();
  };
  // A press pauses, so that a drag selects. A click plays on, unless it makes or ends a selection.
  let resumes;
  const hasSelection = () => !getSelection().isCollapsed;
  screen.onpointerenter = screen.onpointerleave = ({ type, pointerType }) => {
    hovering = type === "pointerenter" && pointerType === "mouse";
    if (playing) seek(now);
  };
  screen.onmousedown = () => {
    clearTimeout(click);
    resumes = !playing && !hasSelection();
    if (playing) play(false);
  };
  screen.onclick = () => (click = setTimeout(() => resumes && !hasSelection() && play(true), 300));
  calm.onchange = () => calm.matches && play(false);
  document.onvisibilitychange = () => (lastTick = undefined);
  new IntersectionObserver((seen) => (inView = seen.at(-1).isIntersecting)).observe(screen);
}

// An iframe of the same site that was given no height gets the one that fits.
const frame = frameElement;
const sizesFrame = frame && !frame.height && !frame.style.height && [0, 150].includes(innerHeight);
new ResizeObserver(() => {
  placeText(pre);
  if (!sizesFrame) return;
  const { width, height } = svg.viewBox.baseVal;
  const border = getComputedStyle(frame).boxSizing === "border-box" ? frame.offsetHeight - innerHeight : 0;
  frame.style.height = `${Math.ceil(height * Math.min(innerWidth / width, 1)) + bar.offsetHeight + border}px`;
}).observe(screen);

root.classList.replace("loading", "ready");
darkMode.onchange = () => seek(now, true);
if (switches.length) {
  svg.parentNode.inert = true; // or its text would be found and selected too
  bar.hidden = false;
  connectControls();
  now = calm.matches ? +main.dataset.still : 0;
  play(!calm.matches);
  isPoster = calm.matches;
} else seek(0, true);
