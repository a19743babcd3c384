// The page has no words of its own: they all come from the language pack.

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

/** A name in another script must not turn its sentence round. @param {string} name */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}
