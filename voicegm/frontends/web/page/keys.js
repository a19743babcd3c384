// On the table's page, a letter is a player's buzzer, and a digit an answer.

import { pressByKey } from "./steady.js";

const DIGITS = "1234567890";
const YES_AND_NO = new Map([
  ["y", "yes"],
  ["n", "no"],
]);

export const letters = { areOn: true };

/** @param {KeyboardEvent} event @param {Scene} scene */
export function takeKey(event, scene) {
  const isTyping = event.target instanceof HTMLInputElement;
  const isChord = event.ctrlKey || event.altKey || event.metaKey;
  const isCovered = document.querySelector("dialog[open]");
  if (!letters.areOn || isTyping || isChord || isCovered || event.repeat) return;
  // By its place too, so that it works whichever layout the keyboard is switched to.
  for (const name of [event.key.toLowerCase(), event.code.replace("Key", "").toLowerCase()]) {
    const buzzer = scene.seats.find((seat) => seat.key?.letter === name)?.key?.button;
    const answer =
      scene.answers.find((one) => one.kind && one.kind === YES_AND_NO.get(name)) ??
      scene.answers[name.length === 1 ? DIGITS.indexOf(name) : -1];
    if (buzzer) return pressByKey(buzzer, event, Boolean(scene.game?.is_race));
    if (answer) return pressByKey(answer.id, event, true);
  }
}
