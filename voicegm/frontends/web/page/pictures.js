// Each game's picture of the middle of the table, drawn from its view. It holds no rule.

import { cardBack, cardOf, cardSoFar, colourDie, faceDie } from "./cards.js";
import { html, part, redraw } from "./dom.js";
import { chosenCard } from "./hand.js";
import { howTo } from "./how_to.js";
import { badge, icon } from "./icons.js";
import { layoutOf } from "./layout.js";
import { drawSpread, emptySpread } from "./spread.js";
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

/** @type {Record<string, (game: Game, chosen?: Held) => Child[]>} */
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
  domino: (game, chosen) => [
    game.layout.length ? layoutOf(game, chosen) : dice("", fact(game, "rolled")?.card),
  ],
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

/** @param {Game} game @param {string[]} winners @param {Seat[]} seats */
function podium({ tie_break }, winners, seats) {
  const names = seats.filter((seat) => winners.includes(seat.name)).map((s) => isolated(s.label));
  const text = label(names.length === 1 ? "winner" : "winners", { players: names.join(", ") });
  const badges = winners.map((name) => badge(seats, name));
  return html(
    "div",
    { class: names.length > 2 ? "podium shared" : "podium" },
    html("div", {}, icon("cup"), ...badges),
    html("h2", {}, text),
    tie_break && dice(label("tie_break", { player: names[0] }), tie_break.card),
  );
}

/** @param {Game} game @param {Seat[]} seats @param {Held | undefined} chosen @returns {Child[]} */
function pictureOf(game, seats, chosen) {
  if (game.shows_how_to_play) return [howTo(game, seats)];
  if (game.winners) {
    const top = fact(game, "top_card")?.card;
    const last = game.layout.length
      ? layoutOf(game, undefined)
      : top && spot("main", "", cardOf(top));
    return [last && html("div", { class: "last-layout" }, last), podium(game, game.winners, seats)];
  }
  if (game.is_by_eye) return [emptySpread()];
  const isUnseen = seats[0].cards === null && !game.layout.length;
  return (isUnseen ? anyGame : (PICTURES[game.name] ?? anyGame))(game, chosen);
}

/** @param {Scene} scene */
export function drawPicture(scene) {
  const { game, seats } = scene;
  const chosen = chosenCard(scene);
  const isSearch = game?.is_by_eye && !game.winners && !game.shows_how_to_play;
  const data = isSearch ? "search" : [game, chosen, game?.winners && seats];
  redraw(part("picture"), data, () => (game ? pictureOf(game, seats, chosen) : [welcome()]));
  if (isSearch) drawSpread(game, scene);
}

function welcome() {
  const colours = ["red", "orange", "yellow", "green", "blue", "purple"];
  const faces = ["angry", "winking", "happy", "surprised", "sad", "in-love"];
  const cards = colours.map((colour, index) => cardOf({ colour, face: faces[index] }));
  return html("div", { class: "fan", dir: "ltr" }, ...cards);
}
