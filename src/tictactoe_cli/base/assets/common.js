// What the scripts of the gallery, the report and the player share.

const find = (selector) => document.querySelector(selector);
const findAll = (selector) => [...document.querySelectorAll(selector)];
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Strings among `children` become text, never markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A key's name in lower case, or null for a chord, which is the browser's. */
function keyOf({ key, code, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey) return null;
  // On a layout without Latin letters, a letter counts as the Latin one in its place.
  return (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
}

