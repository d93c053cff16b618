// Shows the old and the new picture of a file that is out of date.

function pictureOf(source, changed) {
  if (!source) return element("p", {}, "It is left out, because it may show what a mask now hides.");
  const picture = source.startsWith("data:video")
    ? element("video", { src: source, controls: true })
    : element("img", { src: source, alt: "" });
  const holder = element("div", { className: "picture" }, picture);
  if (changed.length) {
    const [left, top, width, height] = changed.map((share) => `${100 * share}%`);
    Object.assign(holder.appendChild(element("span")).style, { left, top, width, height });
  }
  return holder;
}

function drawMedia(media) {
  const parts = media.flatMap(({ title, old, new: now, changed }) => {
    const figureOf = (label, source) =>
      element("figure", {}, element("figcaption", {}, element("b", {}, label)), pictureOf(source, changed));
    const pair = element("div", { className: "pair" }, figureOf("Old, on disk", old), figureOf("New", now));
    return [element("h2", {}, title), pair];
  });
  find("#media").replaceChildren(...parts);
}
