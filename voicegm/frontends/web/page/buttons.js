// Buttons.

import { html } from "./dom.js";
import { badge, emblem, icon } from "./icons.js";
import { isMeant, press } from "./steady.js";
import { label } from "./words.js";

const LONGEST_PRESS = 500; // ms from a lifted finger to the click that it causes

/** @param {Attributes} attributes @param {(event: Event) => void} act @param {Child[]} children */
export function action(attributes, act, ...children) {
  const button = html("button", { type: "button", ...attributes }, ...children);
  button.addEventListener("click", (event) => isMeant(button, event) && act(event));
  return button;
}

/** @param {string} text */
export const words = (text) => html("span", { class: "words" }, text);

/** @param {Button} button @param {Child} picture @param {() => void} [then] */
export function choice(
  button,
  picture = button.game ? emblem(button.game) : icon(button.kind),
  then,
) {
  const act = (/** @type {Event} */ event) => {
    press(button.id, event);
    then?.();
  };
  const attributes = { class: `choice ${button.kind ?? ""}`, "data-button": button.id };
  return action(attributes, act, picture, words(button.label));
}

/**
 * It counts as the finger lands, and not as it lifts.
 * @param {string} id @param {Attributes} attributes @param {Child[]} children
 */
export function racer(id, attributes, ...children) {
  const element = html("button", { type: "button", "data-button": id, ...attributes }, ...children);
  let lifted = -Infinity;
  /** @param {Event} event */
  function buzz(event) {
    if (!isMeant(element, event)) return;
    press(id, event);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(30);
  }
  element.addEventListener("pointerdown", buzz);
  element.addEventListener("pointerup", (event) => {
    lifted = event.timeStamp;
  });
  element.addEventListener("click", (event) => {
    if (event.timeStamp - lifted > LONGEST_PRESS) buzz(event); // by a screen reader
  });
  element.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) buzz(event);
  });
  return element;
}

/** @param {Button} button @param {Seat[]} seats @param {Seat} seat */
export function buzzer(button, seats, seat) {
  const name = label("heard_from", { player: seat.label, words: button.label });
  const kind = button.player ? "names" : (button.kind ?? "");
  return racer(
    button.id,
    { class: `buzzer ${kind}`, "aria-label": name, "data-named": button.player },
    button.player ? badge(seats, button.player) : icon(button.kind ?? "mine"),
    html("span", { class: "words one-line", dir: "auto" }, button.label),
  );
}
