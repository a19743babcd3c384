// Each game's picture of the middle of the table, drawn from its view. It holds no rule.

import { cardBack, cardOf, cardSoFar, colourDie, faceDie, tileOf } from "./cards.js";
import { html } from "./dom.js";
import { badge, icon } from "./icons.js";
import { isolated, label } from "./words.js";

const MOST_STACKED = 5; // cards that are drawn of a pile

/** @param {Game} game @param {string} type */
const fact = (game, type) => game.facts.find((one) => one.type === type);

/** @param {string} kind @param {string} caption @param {Child[]} things */
function spot(kind, caption, ...things) {
  const figure = html("figure", { class: `spot ${kind}` }, html("div", {}, ...things));
  if (caption) figure.append(html("figcaption", {}, caption));
  return figure;
}

/** @param {string} caption @param {Partial<Card> | undefined} card */
function dice(caption, card) {
  const [colour, face] = [card?.colour, card?.face];
  return card && spot("dice", caption, colour && colourDie(colour), face && faceDie(face));
}

/** @param {string} caption @param {number} cards @param {boolean} isCounted */
function pile(caption, cards, isCounted) {
  const backs = Array.from({ length: Math.min(cards, MOST_STACKED) }, () => cardBack());
  const count = isCounted && html("b", { class: "count" }, String(cards));
  return spot("pile", caption, ...backs, count);
}

/** @type {Record<string, (game: Game, seats: Seat[]) => Child[]>} */
const PICTURES = {
  "find-it": (game) => [
    dice(label("sought"), fact(game, "rolled")?.card),
    game.cue && game.cue.type !== "read"
      ? spot("main", label("gone"), html("span", { class: "gap" }, icon("help")))
      : spot("main", label("read_now"), cardSoFar(game.cue?.card)),
    pile(label("on_table"), fact(game, "on_table")?.cards ?? 0, true),
  ],
  "thats-mine": (game) => [
    dice(label("for_everyone"), { face: fact(game, "face_rolled")?.face }),
    spot("main", "", cardSoFar(game.cue?.card)),
    pile(label("in_the_middle"), fact(game, "centre")?.cards ?? 0, true),
  ],
  "call-out": (game) => [
    pile(label("pile"), MOST_STACKED, false),
    dice(label("own_name"), fact(game, "reminder")?.dice),
  ],
  domino: (game) => [game.layout.length ? layout(game) : dice("", fact(game, "rolled")?.card)],
  last: (game) => {
    const [top, follow, owed] = ["top_card", "to_follow", "must_draw"].map((t) => fact(game, t));
    return [
      pile(label("pile"), MOST_STACKED, false),
      spot("main", label("top_card"), top?.card ? cardOf(top.card) : cardSoFar(undefined)),
      dice(label("to_follow"), follow),
      owed && dice(label("must_draw", { count: owed.cards ?? 0 }), { face: owed.unless }),
    ];
  },
};

/** The speech says "left" and "right", so it is not mirrored for Hebrew. @param {Game} game */
function layout(game) {
  const rows = game.layout.map((row) =>
    html("tr", {}, ...row.map((lying) => html("td", {}, lying && tileOf(...lying)))),
  );
  const table = html("table", { class: "layout", dir: "ltr", "aria-label": label("table") });
  table.style.setProperty("--rows", String(Math.max(game.layout.length, 3)));
  table.style.setProperty("--columns", String(Math.max(game.layout[0].length, 3)));
  table.append(html("tbody", {}, ...rows));
  return table;
}

/** For real cards, and for a game that has no picture of its own. @param {Game} game */
function anyGame(game) {
  const rolled = fact(game, "rolled")?.card;
  const face = fact(game, "face_rolled")?.face;
  const card = game.cue?.card;
  return [
    dice("", rolled ?? (face ? { face } : undefined)),
    card && spot("main", "", cardSoFar(card)),
  ];
}

/** @param {string[]} winners @param {Seat[]} seats */
function podium(winners, seats) {
  const names = seats.filter((seat) => winners.includes(seat.name)).map((s) => isolated(s.label));
  const text = label(names.length === 1 ? "winner" : "winners", { players: names.join(", ") });
  const badges = winners.map((name) => badge(seats, name));
  return html(
    "div",
    { class: "podium" },
    html("div", {}, icon("cup"), ...badges),
    html("h2", {}, text),
  );
}

/** @param {Game} game @param {Seat[]} seats @returns {Child[]} */
export function pictureOf(game, seats) {
  if (game.winners) return [podium(game.winners, seats)];
  const isUnseen = seats[0].cards === null && !game.layout.length;
  return (isUnseen ? anyGame : (PICTURES[game.name] ?? anyGame))(game, seats);
}

export function welcome() {
  const colours = ["red", "orange", "yellow", "green", "blue", "purple"];
  const faces = ["angry", "winking", "happy", "surprised", "sad", "in-love"];
  const cards = colours.map((colour, index) => cardOf({ colour, face: faces[index] }));
  return html("div", { class: "fan", dir: "ltr" }, ...cards);
}
