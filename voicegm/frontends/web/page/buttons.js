// Buttons, and the one dialog.

import { html, part } from "./dom.js";
import { badge, emblem, icon } from "./icons.js";
import { press } from "./line.js";
import { label } from "./words.js";

const dialog = () => /** @type {HTMLDialogElement} */ (part("dialog"));

/** @param {Attributes} attributes @param {(event: Event) => void} act @param {Child[]} children */
export function action(attributes, act, ...children) {
  const button = html("button", { type: "button", ...attributes }, ...children);
  button.addEventListener("click", act);
  return button;
}

/** @param {Button} button @param {Child} picture */
export function choice(button, picture = button.game ? emblem(button.game) : icon(button.kind)) {
  const act = (/** @type {Event} */ event) => {
    press(button.id, event);
    closeDialog();
  };
  const attributes = { class: `choice ${button.kind ?? ""}`, "data-button": button.id };
  return action(attributes, act, picture, html("span", { class: "words" }, button.label));
}

/**
 * It counts as the finger lands, and not as it lifts.
 * @param {Button} button @param {Seat[]} seats @param {Seat} seat
 */
export function buzzer(button, seats, seat) {
  const name = label("heard_from", { player: seat.label, words: button.label });
  const element = action(
    { class: `buzzer ${button.kind ?? ""}`, "data-button": button.id, "aria-label": name },
    (event) => {
      if (event.timeStamp - landed > LONGEST_PRESS) buzz(event); // by a key or a screen reader
    },
    button.player ? badge(seats, button.player) : icon(button.kind ?? "mine"),
    html("span", { class: "words", dir: "auto" }, button.label),
  );
  let landed = -Infinity;
  /** @param {Event} event */
  function buzz(event) {
    press(button.id, event);
    navigator.vibrate?.(30);
  }
  element.addEventListener("pointerdown", buzz);
  element.addEventListener("pointerup", (event) => {
    landed = event.timeStamp;
  });
  element.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) buzz(event);
  });
  return element;
}

const LONGEST_PRESS = 500; // ms from a lifted finger to the click that it causes

/** @param {string} title @param {Child[]} children */
export function openDialog(title, ...children) {
  const close = action({}, closeDialog, icon("no"), label("close"));
  dialog().replaceChildren(
    html("div", { class: "top" }, html("h2", { id: "dialog-title" }, title), close),
    html("div", { class: "row" }, ...children),
  );
  if (!dialog().open) dialog().showModal();
}

export function closeDialog() {
  dialog().close();
}
