// How to play each game, in three pictures.

import { cardBack, cardOf, colourDie, faceDie, tileOf } from "./cards.js";
import { html } from "./dom.js";
import { badge, emblem, icon } from "./icons.js";
import { label } from "./words.js";

/** @param {string | null} colour @param {string | null} face */
const card = (colour, face) => cardOf({ colour, face });

/** @param {string} colour @param {string} face */
const tile = (colour, face) => tileOf({ colour, face }, { colour, face });

/** @param {string} text */
const call = (text) => html("b", { class: "call" }, html("bdi", {}, text));

/** @param {Element} picture */
function marked(picture) {
  picture.classList.add("marked");
  return picture;
}

/** @param {Child[]} tiles */
const square = (...tiles) => html("div", { class: "square", dir: "ltr" }, ...tiles);

/** @type {Record<string, (seats: Seat[]) => Child[][]>} */
const PICTURES = {
  "find-it": (seats) => [
    [colourDie("blue"), faceDie("surprised")],
    [
      square(
        tile("red", "happy"),
        marked(tile("blue", "surprised")),
        tile("green", "sad"),
        tile("yellow", "winking"),
      ),
      call(label("call_mine")),
    ],
    [cardBack(), badge(seats, seats[1].name), call(label("call_know"))],
  ],
  "thats-mine": () => [
    [card("orange", null), card(null, "sad")],
    [card("orange", null), marked(card("orange", "winking")), call(label("call_mine"))],
    [faceDie("happy"), marked(card("green", "happy")), call(label("call_mine"))],
  ],
  "call-out": (seats) => [
    [card("blue", "sad"), card("yellow", "winking")],
    [marked(card("red", "angry")), marked(card("red", "happy")), call(`${seats[1].label}!`)],
    [
      square(colourDie("green"), faceDie("in-love")),
      marked(card("green", "in-love")),
      call(`${seats[0].label}!`),
    ],
  ],
  domino: () => [
    [square(tile("green", "happy"), marked(tile("purple", "happy")), marked(tile("green", "sad")))],
    [
      square(
        tile("green", "happy"),
        tile("purple", "happy"),
        tile("green", "sad"),
        marked(tile("purple", "sad")),
      ),
      icon("again"),
    ],
    [
      card("red", null),
      square(
        tile("red", "happy"),
        html("i"),
        marked(tileOf({ colour: "red", face: "sad" }, { colour: "red", face: null })),
      ),
    ],
  ],
  last: () => [
    [card("blue", "happy"), marked(card("blue", "sad"))],
    [card(null, "winking"), card(null, "angry")],
    [card("yellow", "in-love"), call(label("call_last"))],
  ],
};

/** @param {Game} game @param {Seat[]} seats */
export function howTo(game, seats) {
  const pictures = PICTURES[game.name]?.(seats);
  if (!pictures) return emblem(game.name);
  const prefix = `how_${game.name.replace("-", "_")}`;
  const steps = pictures.map((things, index) => {
    const isByEar = game.name === "find-it" && !game.is_by_eye && index === 1;
    return html(
      "li",
      {},
      html("div", { class: "drawing", "aria-hidden": "true" }, html("div", {}, ...things)),
      html("p", {}, label(`${prefix}_${isByEar ? "by_ear" : index + 1}`)),
    );
  });
  return html("ol", { class: "steps", "aria-label": label("how_to_play") }, ...steps);
}

/** @type {import("./dialog.js").Panel} */
export function howToPanel({ game, seats }) {
  if (!game) return null;
  const draw = () => [howTo(game, seats)];
  return { kind: "how-to", title: label("how_to_play"), data: game.name, draw };
}
