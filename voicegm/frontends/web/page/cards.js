// Cards and dice. Each colour has a pattern and its name too, so no one needs to see its hue.

import { svg } from "./dom.js";
import { CREAM, faceOf, INK, jestersHat } from "./faces.js";
import { cardName, label, term } from "./words.js";

/** The ground, the marks on it, and one 20 by 20 tile of them. @type {Record<string, string[]>} */
const COLOURS = {
  red: ["#dc2430", "#ff7d76", "M0 20L20 0h-7L0 13zM13 20h7v-7z"],
  orange: ["#ff8a14", "#ffd09a", "M5 10a5 5 0 1 0 10 0a5 5 0 1 0-10 0"],
  yellow: ["#ffe02e", "#d9a900", "M0 12l10-9l10 9v5l-10-9l-10 9z"],
  green: ["#1f9d45", "#6fd587", "M0 0h10v20h10V10H0z"],
  blue: ["#1769e0", "#7db8ff", "M0 8q5-7 10 0t10 0v5q-5 7-10 0t-10 0z"],
  purple: [
    "#7d2fc0",
    "#c99af5",
    "M10 2l2.4 5.500l6 .5l-4.5 4l1.3 6L10 15l-5.2 3l1.3-6L1.6 8l6-.5z",
  ],
  back: ["#2b3a67", "#44589a", "M10 2l8 8l-8 8l-8-8z"],
};
const NO_COLOUR = "#e4e1ea";

export function patterns() {
  const tiles = Object.entries(COLOURS).map(([name, [ground, marks, d]]) =>
    svg(
      "pattern",
      { id: `paint-${name}`, width: 20, height: 20, patternUnits: "userSpaceOnUse" },
      svg("rect", { width: 20, height: 20, fill: ground }),
      svg("path", { d, fill: marks }),
    ),
  );
  return svg("svg", { class: "patterns", "aria-hidden": "true" }, svg("defs", {}, ...tiles));
}

/** @param {string} kind @param {number} height @param {string | null} colour @param {string} name */
function blank(kind, height, colour, name) {
  const about = name ? { role: "img", "aria-label": name } : { "aria-hidden": "true" };
  const fill = colour ? `url(#paint-${colour})` : NO_COLOUR;
  const rx = kind === "die" ? 20 : 11;
  return svg(
    "svg",
    { class: kind, viewBox: `0 0 100 ${height}`, ...about },
    svg("rect", { width: 100, height, rx, fill: "#fff" }),
    svg("rect", { x: 4, y: 4, width: 92, height: height - 8, rx: rx - 3, fill }),
  );
}

/** @param {string} text @param {number} y */
function nameTag(text, y) {
  const size = Math.min(16, 125 / text.length);
  const place = { x: 50, y: y + 11 + size / 3, "text-anchor": "middle", "font-size": size };
  return svg(
    "g",
    {},
    svg("rect", { x: 9, y, width: 82, height: 22, rx: 11, fill: CREAM }),
    svg("text", { ...place, fill: INK, "font-weight": 800 }, text),
  );
}

/** @param {Card} card @param {string} name for a screen reader */
export function cardOf(card, name = cardName(card)) {
  const picture = blank("card", 136, card.colour, name);
  if (card.colour && card.face) picture.append(faceOf(card.face, "translate(50 54) scale(1.08)"));
  else if (card.face) {
    picture.append(faceOf(card.face, "translate(50 70) scale(.88)"));
    picture.append(jestersHat("translate(50 27) scale(.58)"));
  } else picture.append(jestersHat("translate(50 58) scale(.92)"));
  picture.append(nameTag(term(card.colour ?? card.face), 105));
  return picture;
}

/** What has been said of a race's card so far. @param {Card | undefined} card */
export function cardSoFar(card) {
  if (!card?.colour && !card?.face) return cardBack(label("face_down"));
  if (card.colour && card.face) return cardOf(card);
  const picture = blank("card", 136, card.colour, term(card.colour ?? card.face));
  picture.append(faceOf(card.face, "translate(50 54) scale(1.08)"));
  if (card.colour) picture.append(nameTag(term(card.colour), 105));
  return picture;
}

/** In Domino, a joker shows the card that it stands in for. @param {Card} place @param {Card} card */
export function tileOf(place, card) {
  const isJoker = !(card.colour && card.face);
  const names = { joker: cardName(card), card: cardName(place) };
  const tile = blank("tile", 100, place.colour, isJoker ? label("stands_for", names) : names.card);
  tile.append(
    faceOf(place.face, isJoker ? "translate(50 63) scale(.72)" : "translate(50 50) scale(.88)"),
  );
  if (isJoker) tile.append(jestersHat("translate(50 24) scale(.58)"));
  return tile;
}

export function cardBack(name = "") {
  const picture = blank("card", 136, "back", name);
  const smile = "M38 57v7M62 57v7M34 75q16 17 32 0";
  const pen = { stroke: "#ffd43b", "stroke-width": 6, "stroke-linecap": "round", fill: "none" };
  picture.append(svg("path", { d: smile, ...pen }));
  return picture;
}

export function tileBack() {
  return blank("tile", 100, "back", "");
}

/** @param {string} colour */
export function colourDie(colour) {
  const die = blank("die", 100, colour, term(colour));
  die.append(nameTag(term(colour), 39));
  return die;
}

/** @param {string} face */
export function faceDie(face) {
  const die = blank("die", 100, null, term(face));
  die.append(faceOf(face, "translate(50 50) scale(1.05)"));
  return die;
}

/** @param {string} kind a colour or a face @returns {Card} */
export function jokerOf(kind) {
  return kind in COLOURS ? { colour: kind, face: null } : { colour: null, face: kind };
}
