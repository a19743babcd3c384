// Building elements. Text only ever becomes a text node, so no name can be markup.

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value || value === 0) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draws only what has changed, so that a finger, the focus or a screen reader keeps its place.
 * @param {Element} element @param {unknown} data @param {() => Child[]} draw
 */
export function redraw(element, data, draw) {
  const key = JSON.stringify([document.documentElement.lang, data]);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const focused = element.contains(document.activeElement) && nameOf(document.activeElement);
  const scrolled = element.querySelector(".content")?.scrollTop ?? 0;
  element.replaceChildren();
  fill(element, {}, draw());
  if (scrolled) element.querySelector(".content")?.scrollTo(0, scrolled);
  const same = focused && [...element.querySelectorAll("*")].find((one) => nameOf(one) === focused);
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

/** @param {Element | null} control */
function nameOf(control) {
  return control?.getAttribute("data-button") ?? control?.getAttribute("data-key");
}

/** For a change that is the page's own, such as an opened panel. */
export function askForRedraw() {
  document.dispatchEvent(new Event("redraw"));
}
