// The page has no words of its own: they all come from the language pack.

import { html } from "./dom.js";

/** @type {Pick<Setting, "labels" | "terms" | "cards">} */
let words = { labels: {}, terms: {}, cards: {} };

/** @param {Setting} setting */
export function useWords(setting) {
  words = setting;
  document.documentElement.lang = setting.language;
  document.documentElement.dir = label("direction");
}

/** @param {string} template @param {Record<string, string | number>} fields */
function filled(template, fields) {
  return template.replace(/\{(\w+)\}/g, (_, slot) => String(fields[slot] ?? ""));
}

/** @param {string} key @param {Record<string, string | number>} fields */
export function label(key, fields = {}) {
  return filled(words.labels[key] ?? "", fields);
}

/** @param {string | null | undefined} key */
export function term(key) {
  return words.terms[key ?? ""] ?? "";
}

/** @param {Card} card */
export function cardName({ colour, face }) {
  const kind = colour && face ? "base" : colour ? "colour_joker" : "face_joker";
  return filled(words.cards[kind], { colour: term(colour), face: term(face) });
}

/** A sentence in pieces, with each name set apart. @param {string} text @param {Seat[]} seats */
export function withNames(text, seats) {
  const names = seats.map((seat) => seat.label).sort((one, other) => other.length - one.length);
  if (!names.length) return [text];
  const anyName = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  const pieces = text.split(new RegExp(`(${anyName})(?![\\p{L}\\p{N}])`, "u"));
  return pieces.map((piece, index) => {
    const isWord = index % 2 && !/\p{L}$/u.test(pieces[index - 1]);
    return isWord ? html("bdi", {}, piece) : piece;
  });
}

/** A name in another script must not turn its sentence round. @param {string} name */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}
