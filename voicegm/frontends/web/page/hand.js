// The cards in a hand. In Domino a card is first chosen, and then laid on the layout.

import { action, choice } from "./buttons.js";
import { cardOf, colourDie } from "./cards.js";
import { closePanel, openPanel } from "./dialog.js";
import { askForRedraw, html } from "./dom.js";
import { badge, icon } from "./icons.js";
import { landsOnLayout } from "./layout.js";
import { press } from "./steady.js";
import { cardName, isolated, label } from "./words.js";

let chosen = { name: "", aim: -1 };

/** @param {Scene} scene */
export function chosenCard({ hand, aim }) {
  const isChosen = (/** @type {Held} */ held) => cardName(held.card) === chosen.name;
  return aim === chosen.aim ? hand?.cards.find(isChosen) : undefined;
}

/** @param {Hand} hand @param {Scene} scene @param {Seat | undefined} me */
export function handOf(hand, scene, me) {
  const owner = scene.seats.find((seat) => seat.name === hand.player);
  const held = chosenCard(scene);
  const mine = label(me?.has_turn ? "your_turn" : "your_cards");
  const whose = owner && (me ? mine : label("cards_of", { player: isolated(owner.label) }));
  const places = held?.moves.filter(landsOnLayout) ?? [];
  const isSwap = places.some((move) => move.kind === "swap");
  const title = places.length ? label(isSwap ? "pick_a_swap" : "pick_a_place") : whose;
  const others = [...hand.moves, ...(held?.moves.filter((move) => !landsOnLayout(move)) ?? [])];
  const cards = hand.cards.map((one) => handCard(one, scene, one === held));
  return [
    title && html("h2", { class: me?.has_turn && "has-turn" }, title),
    cards.length > 0 && html("div", { class: hand.player ? "row" : "row real" }, ...cards),
    others.length > 0 &&
      html(
        "div",
        { class: "row" },
        ...others.map((move) => choice(move, badge(scene.seats, move.player) ?? icon(move.kind))),
      ),
  ];
}

/** @param {Held} held @param {Scene} scene @param {boolean} isChosen */
function handCard({ card, moves }, { game, aim }, isChosen) {
  const name = cardName(card);
  if (!moves.length) {
    return html("span", { class: "held" }, cardOf(card, label("no_fit", { card: name })));
  }
  const hasLayout = Boolean(game?.layout.length);
  const [only] = moves.length === 1 && !hasLayout ? moves : [];
  /** @param {Event} event */
  const act = (event) => {
    if (only) return press(only.id, event);
    if (!hasLayout) return openPanel(waysPanel(card, moves, aim), false);
    chosen = { name, aim };
    askForRedraw();
  };
  const isSwap = moves.some((move) => move.kind === "swap");
  return action(
    {
      class: isSwap ? "held fits swap" : "held fits",
      "data-key": name,
      "aria-label": only?.label ?? (isSwap ? moves[0].label : name),
      "aria-haspopup": !only && !hasLayout && "dialog",
      "aria-pressed": hasLayout && String(isChosen),
    },
    act,
    cardOf(card, ""),
    html("span", { class: "tick" }, icon(isSwap ? "swap" : "yes")),
  );
}

/** @param {Card} card @param {Button[]} moves @param {number} aim @returns {import("./dialog.js").Panel} */
function waysPanel(card, moves, aim) {
  /** @param {Button} move */
  const way = (move) => {
    const picture = move.colour ? colourDie(move.colour) : cardOf(move.place ?? card);
    picture.setAttribute("aria-hidden", "true");
    return choice({ ...move, kind: "way" }, picture, closePanel);
  };
  const content = { kind: "ways", title: label("which_way"), data: moves };
  return (scene) => (scene.aim === aim ? { ...content, draw: () => moves.map(way) } : null);
}
