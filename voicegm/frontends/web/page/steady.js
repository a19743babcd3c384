// A press means what the player saw. One on a button that has only just come, moved or changed its
// meaning was meant for something else, and so is ignored.

import { send } from "./line.js";

const SETTLING = 350; // ms: less than it takes to see something and react to it
const NEVER_AIMED = ".call_last, .sit"; // they mean the same, whatever card or question has come

/** @typedef {{ x: number, y: number, placed: number, aimed: number, pressed: number }} Spot */
/** @type {Map<string, Spot>} */
let spots = new Map();
let aim = 0;
let aimedAt = -Infinity;
let aimAtTouch = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {HTMLElement} button */
const keyOf = (button) => button.dataset.button ?? button.dataset.key ?? button.textContent ?? "";

/** @param {Spot} spot */
const readyAt = (spot) => Math.max(spot.placed, spot.aimed) + SETTLING;

/** After each drawing. @param {number} newAim */
export function settle(newAim = aim) {
  const [now, before] = [performance.now(), spots];
  if (newAim !== aim) [aim, aimedAt] = [newAim, now];
  spots = new Map();
  for (const button of document.querySelectorAll("button")) {
    const box = button.getBoundingClientRect();
    if (!box.width) continue;
    const key = whereIs(button);
    const [x, y, was] = [box.x + box.width / 2, box.y + box.height / 2, before.get(key)];
    const isStill =
      was && Math.abs(x - was.x) < box.width / 2 && Math.abs(y - was.y) < box.height / 2;
    const isAimed = button.closest("#actions, #picture, .buzzers, .next");
    const aimed = isAimed && !button.matches(NEVER_AIMED) ? aimedAt : -Infinity;
    const placed = isStill ? was.placed : now;
    spots.set(key, { x, y, placed, aimed, pressed: was?.pressed ?? -Infinity });
  }
  markSettling();
}

/** @param {HTMLElement} button */
function whereIs(button) {
  return `${button.closest("dialog") ? "panel" : "page"}/${keyOf(button)}`;
}

function markSettling() {
  const now = performance.now();
  let next = Infinity;
  for (const button of document.querySelectorAll("button")) {
    const spot = spots.get(whereIs(button));
    const ready = spot ? Math.max(readyAt(spot), spot.pressed + SETTLING) : 0;
    if (ready > now) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
    if (ready > now) next = Math.min(next, ready);
  }
  clearTimeout(timer);
  if (next < Infinity) timer = setTimeout(markSettling, next - now + 1);
}

/** Whether this press counts. @param {HTMLElement} button @param {Event} event */
export function isMeant(button, { timeStamp }) {
  const spot = spots.get(whereIs(button));
  if (!spot) return false;
  // A finger that keeps hammering never reaches a button that came up under it.
  if (timeStamp < spot.placed + SETTLING) spot.placed = Math.max(spot.placed, timeStamp);
  const counts = timeStamp >= readyAt(spot) && timeStamp >= spot.pressed + SETTLING;
  if (counts) spot.pressed = timeStamp;
  markSettling();
  return counts;
}

/** A click is aimed at what was there when the finger landed. @param {string} button @param {Event} event */
export function press(button, event) {
  const isByPointer = event instanceof MouseEvent && event.type === "click" && event.detail > 0;
  send({ type: "press", button, at: event.timeStamp, aim: isByPointer ? aimAtTouch : aim });
}

/** @param {string} button @param {KeyboardEvent} event @param {boolean} isAimed */
export function pressByKey(button, event, isAimed) {
  if (!isAimed || event.timeStamp >= aimedAt + SETTLING) press(button, event);
}

document.addEventListener(
  "pointerdown",
  () => {
    aimAtTouch = aim;
  },
  true,
);
