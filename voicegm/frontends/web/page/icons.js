// Small pictures, so that a child who cannot read yet can find a button.

import { cardBack, cardOf, colourDie, faceDie, tileOf } from "./cards.js";
import { html, svg } from "./dom.js";

/** Strokes on a 24 by 24 grid. @type {Record<string, string>} */
const STROKES = {
  yes: "M4 13l5 6L20 5",
  no: "M5 5l14 14M19 5L5 19",
  pause: "M8 5v14M16 5v14",
  continue: "M7 4l13 8l-13 8z",
  next: "M5 5l10 7l-10 7zM19 5v14",
  undo: "M9 4L4 9l5 5M4 9h10a5 5 0 0 1 0 11h-4",
  again: "M20 4v6h-6M20 10a8.5 8.5 0 1 0 0 5",
  repeat: "M3 9v6h4l5 5V4L7 9zM16 9q2 3 0 6M19 6q5 6 0 12",
  help: "M7 8c0-7 11-6 10 0c-1 4-5 3-5 8M12 21v.1",
  more: "M4 6h16M4 12h16M4 18h16",
  microphone: "M9 5a3 3 0 0 1 6 0v6a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v4",
  phone: "M7 2h10v20H7zM11 18h2",
  computer: "M4 8h16v12H4zM12 3v5M9 13v1M15 13v1",
  cup: "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3q0 6 5 6M17 5h4q0 6-5 6M12 14v6M8 21h8",
  mine: "M7 14V6M11 12V3M15 12V4M19 14V7M19 13c0 11-11 11-14 3l-2-3",
  know: "M9 18c0-4-4-4-4-9a7 7 0 0 1 14 0c0 5-4 5-4 9zM10 22h4",
  call_last: "M8 8l5-4v16M8 20h10",
  by_ear: "M3 9v6h4l5 5V4L7 9zM16 9q2 3 0 6M19 6q5 6 0 12",
  by_eye: "M2 12q10-13 20 0q-10 13-20 0zM12 11.500v1",
  forget: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
  minus: "M5 12h14",
  swap: "M16 3l4 4l-4 4M20 7H5M8 21l-4-4l4-4M4 17h15",
  cancel: "M11 5l-7 7l7 7M4 12h16",
  dispute: "M7 14V6M11 12V3M15 12V4M19 14V7M19 13c0 11-11 11-14 3l-2-3",
  player: "M8 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0M4 21c0-9 16-9 16 0",
  new_player: "M5 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M2 21c0-8 14-8 14 0M20 7v6M17 10h6",
  computer_player: "M4 8h16v12H4zM12 3v5M9 13v1M15 13v1",
  rename: "M4 20l1-5L16 4l4 4L9 19z",
  young: "M12 3l3 6l6 1l-4.500 4.500L18 21l-6-3l-6 3l1.500-6.500L3 10l6-1z",
  leaving: "M10 4H4v16h6M16 7l5 5l-5 5M21 12H9",
  quit: "M12 3v9M7 6a8 8 0 1 0 10 0",
  house_rules: "M3 7h18M3 17h18M8 4v6M16 14v6",
  start_again: "M20 4v6h-6M20 10a8.5 8.5 0 1 0 0 5",
  another_game: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  surprise: "M4 4h16v16H4zM8 8v.1M12 12v.1M16 16v.1",
  draw: "M12 5v14M5 12h14",
  pass: "M5 5l7 7l-7 7M13 5l7 7l-7 7",
};

/** @param {string | undefined} name */
export function icon(name) {
  const d = STROKES[name ?? ""];
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return d ? svg("svg", attributes, svg("path", { d })) : null;
}

/** @param {string | null} colour @param {string | null} face */
const card = (colour, face) => cardOf({ colour, face });

/** @param {string} colour @param {string} face */
const tile = (colour, face) => tileOf({ colour, face }, { colour, face });

/** @type {Record<string, () => Child[]>} */
const EMBLEMS = {
  "find-it": () => [colourDie("blue"), faceDie("surprised")],
  "thats-mine": () => [card("orange", null), card("orange", "winking")],
  "call-out": () => [card("red", "angry"), card("red", "happy")],
  domino: () => [tile("green", "happy"), tile("purple", "happy")],
  last: () => [cardBack(), card("yellow", "in-love")],
  tournament: () => [icon("cup")],
};

/** @param {string} game */
export function emblem(game) {
  const pictures = EMBLEMS[game]?.() ?? [cardBack()];
  return html("span", { class: "emblem", "aria-hidden": "true" }, ...pictures);
}

/** A shape of its own for each seat, with the player's first letter. */
const BADGES = [
  ["#ffb3c7", "M20 1a19 19 0 1 0 .01 0z"],
  ["#8ee3ef", "M3 3h34v34H3z"],
  ["#c5f277", "M20-1l21 21l-21 21l-21-21z"],
  ["#ffd8a8", "M10 2h20l10 18l-10 18H10L0 20z"],
  ["#d7c4ff", "M3 2h34v20q0 12-17 17Q3 34 3 22z"],
  ["#fff08a", "M20 0l20 15l-7 24H7L0 15z"],
  ["#a9c9ff", "M2 38V20a18 18 0 0 1 36 0v18z"],
  ["#ffbfa8", "M20 39C-18 14 8-8 20 7C32-8 58 14 20 39z"],
  ["#9df0cb", "M10 3h20l10 34H0z"],
  ["#e6e6e6", "M2 2h18a18 18 0 0 1 18 18v18H20A18 18 0 0 1 2 20z"],
];

/** @param {Seat[]} seats @param {string | null | undefined} name */
export function badge(seats, name) {
  const index = seats.findIndex((seat) => seat.name === name);
  if (index < 0) return null;
  const [fill, d] = BADGES[index];
  const letter = seats[index].label.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase();
  return svg(
    "svg",
    { class: "badge", viewBox: "-2 -2 44 44", "aria-hidden": "true" },
    svg("path", { d, fill }),
    svg("text", { x: 20, y: 28, "text-anchor": "middle" }, letter),
  );
}
