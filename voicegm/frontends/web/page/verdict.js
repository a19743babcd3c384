// A verdict: large with its reason while it is fresh, and then as a line with its two ways back.

import { action, choice, words } from "./buttons.js";
import { cardOf, colourDie, faceDie, jokerOf } from "./cards.js";
import { closePanel, openPanel } from "./dialog.js";
import { html, part, redraw } from "./dom.js";
import { badge, icon } from "./icons.js";
import { press } from "./steady.js";
import { isolated, label } from "./words.js";

const SIGNS = { right: "yes", wrong: "no", open: "help" };

/** @param {Verdict} verdict */
const playersOf = ({ event }) => event.players ?? (event.player ? [event.player] : []);

/** @param {Verdict} verdict @param {Seat[]} seats */
function headline(verdict, seats) {
  const named = seats.filter((seat) => playersOf(verdict).includes(seat.name));
  const player = named.map((seat) => isolated(seat.label)).join(", ");
  const { type, cards = 0 } = verdict.event;
  const kind = type === "wrong_answer" && !verdict.event.named ? "still_on_table" : type;
  return label(`verdict_${kind}`, { player, cards });
}

/** @param {Card | undefined} card */
const dice = (card) => [card?.colour && colourDie(card.colour), card?.face && faceDie(card.face)];

/**
 * The two things that were compared.
 * @param {Verdict} verdict @param {Seat[]} seats @returns {Child[][]}
 */
function comparison({ event, cue, facts }, seats) {
  /** @param {string} type @param {string} [player] */
  const fact = (type, player) => facts.find((one) => one.type === type && one.player === player);
  /** @param {string | null | undefined} player */
  const faceUp = (player) => {
    const card = player === cue?.player ? cue?.card : fact("shows", player ?? "")?.card;
    return [badge(seats, player), card ? cardOf(card) : html("span", { class: "gap" })];
  };
  const [turned, rolled] = [cue?.card, fact("rolled")?.card];
  const jokers = fact("jokers", event.player)?.jokers ?? [];
  switch (event.type) {
    case "right_name":
    case "wrong_name":
      return [faceUp(event.player), faceUp(event.named).reverse()];
    case "dice_race_won":
      return [[turned && cardOf(turned)], dice(fact("reminder")?.dice)];
    case "claimed": {
      const own = jokers.find((kind) => kind === turned?.colour || kind === turned?.face);
      const match = own ? cardOf(jokerOf(own)) : faceDie(turned?.face ?? "happy");
      return [[turned && cardOf(turned)], [match]];
    }
    case "wrong_slap": {
      const all = html("div", { class: "several" }, ...jokers.map((one) => cardOf(jokerOf(one))));
      return [[turned && cardOf(turned)], [all]];
    }
    case "found":
      return [[event.card && cardOf(event.card)], dice(event.card)];
    case "wrong_card": {
      // A recorded event may name no card, and by ear it is the one that was read.
      const claimed = cue?.type === "read" ? turned : event.card;
      return claimed ? [[cardOf(claimed)], dice(rolled)] : [];
    }
    case "remembered":
    case "wrong_answer":
      return [[rolled && cardOf(rolled)], [badge(seats, event.holder ?? event.named)]];
    default:
      return [];
  }
}

/** @param {Verdict} verdict @param {Seat[]} seats */
function reason(verdict, seats) {
  const sides = comparison(verdict, seats).filter((side) => side.some(Boolean));
  const sign = html("span", { class: "sign" }, icon(SIGNS[verdict.outcome]));
  const [one, other] = sides.length ? sides : [playersOf(verdict).map((p) => badge(seats, p))];
  return html(
    "div",
    { class: "compared" },
    ...one,
    verdict.outcome === "open" ? null : sign,
    ...(other ?? []),
  );
}

/** @param {number} number @returns {import("./dialog.js").Panel} */
function whoPanel(number) {
  return ({ verdict, objections, seats }) => {
    if (verdict?.number !== number) return null;
    const disputes = objections.filter((one) => one.kind === "dispute");
    const named = (/** @type {Button} */ one) => {
      const name = seats.find((seat) => seat.name === one.player)?.label ?? "";
      return choice({ ...one, label: name }, badge(seats, one.player), closePanel);
    };
    const draw = () => disputes.map(named);
    return { kind: "list", title: label("who_was_it"), data: disputes, draw };
  };
}

/** @param {Verdict} verdict @param {Button[]} objections @param {Seat[] | null} inHaste */
function waysBack({ number }, objections, inHaste) {
  const disputes = objections.filter((one) => one.kind === "dispute");
  const undo = objections.filter((one) => one.kind === "undo").map((one) => choice(one));
  const text = label("that_was_me");
  if (inHaste && disputes.length > 1) {
    const own = disputes.map(({ id, label: name, player }) => {
      const about = { class: "dispute", "data-button": id, "aria-label": name };
      return action(about, (event) => press(id, event), badge(inHaste, player));
    });
    return [html("div", { class: "row" }, text, ...own), ...undo];
  }
  const asking = {
    class: "choice dispute",
    "data-key": `who/${number}`,
    "aria-haspopup": "dialog",
  };
  return [
    disputes.length === 1 && choice({ ...disputes[0], label: text }),
    disputes.length > 1 &&
      action(asking, () => openPanel(whoPanel(number)), icon("dispute"), words(text)),
    ...undo,
  ];
}

/** @param {Scene} scene */
export function drawVerdict({ verdict: latest, objections, seats, game, me, commands, status }) {
  // After the call that wins, the game cannot be paused, so there is no time for a panel.
  const isInHaste = status !== "paused" && !commands.some((one) => one.kind === "pause");
  const verdict = game && !game.winners ? latest : null;
  // A card that is found by eye is seen flying to its winner, which nothing may cover.
  const isFlying = game?.is_by_eye && verdict?.event.type === "found";
  const isLarge = Boolean(verdict?.is_fresh && game?.is_race && !isFlying);
  const isMine = verdict?.is_fresh && me && playersOf(verdict).includes(me);
  document.body.dataset.mine = isMine ? verdict.outcome : "none";
  document.body.dataset.verdict = isLarge ? "large" : "small";
  for (const id of ["reason", "verdict"]) part(id).className = verdict?.outcome ?? "";
  redraw(part("reason"), isLarge && verdict?.number, () =>
    verdict && isLarge ? [reason(verdict, seats), html("h2", {}, headline(verdict, seats))] : [],
  );
  redraw(part("verdict"), [verdict?.number, objections, isInHaste], () =>
    verdict
      ? [
          html("span", { class: "sign" }, icon(SIGNS[verdict.outcome])),
          html("p", {}, headline(verdict, seats)),
          ...waysBack(verdict, objections, isInHaste ? seats : null),
        ]
      : [],
  );
}
