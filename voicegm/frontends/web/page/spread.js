// Find It by eye: every card on the table, each at a numbered place that it keeps.

import { racer } from "./buttons.js";
import { cardSoFar, colourDie, faceDie, tileBack, tileOf } from "./cards.js";
import { html, redraw } from "./dom.js";
import { badge } from "./icons.js";
import { cardName, isolated, label } from "./words.js";

const PLACES = 36;
const TILTS = [-4, 3, -1, 5, -3, 1, 4]; // degrees. Seven, so that no row or column repeats them

/** Its parts are drawn one by one, so a finger on a place is never left on nothing. */
export function emptySpread() {
  const places = Array.from({ length: PLACES }, (_, index) => {
    const place = html("div", { class: "place", "data-place": index + 1 });
    place.style.setProperty("--tilt", `${TILTS[index % TILTS.length]}deg`);
    return place;
  });
  return html(
    "div",
    { class: "search" },
    html("div", { class: "wanted" }),
    html(
      "div",
      { class: "field-of-cards" },
      html("div", { class: "spread", dir: "ltr" }, ...places),
    ),
  );
}

/** @param {Game} game @param {Scene} scene */
export function drawSpread(game, { seats, places }) {
  const wanted = document.querySelector(".wanted");
  if (!wanted) return;
  const rolled = game.facts.find((fact) => fact.type === "rolled")?.card;
  const caller = seats.find((seat) => seat.has_turn);
  const card = caller ? rolled : game.cue?.card;
  const isAsked = game.spread.some((lying) => !lying.card);
  redraw(wanted, [card, caller?.name, isAsked], () => [
    html(
      "div",
      { class: "rolled" },
      card?.colour ? colourDie(card.colour) : tileBack(),
      card?.face ? faceDie(card.face) : tileBack(),
    ),
    html("div", { class: "whole" }, cardSoFar(card)),
    caller
      ? html(
          "p",
          {},
          badge(seats, caller.name),
          label(isAsked ? "where_is_it" : "gone", { player: isolated(caller.label) }),
        )
      : html("p", {}, label("sought")),
  ]);
  for (const [index, element] of document.querySelectorAll(".place").entries()) {
    const lying = game.spread.find(({ place }) => place === index + 1);
    const button = places[index + 1];
    redraw(element, [lying, button], () => (lying ? [onPlace(lying, button)] : []));
  }
}

/** @param {Lying} lying @param {string | undefined} button */
function onPlace({ place, card }, button) {
  const picture = card ? tileOf(card, card) : tileBack();
  picture.setAttribute("aria-hidden", "true");
  const name = label("place", { place, card: card ? cardName(card) : label("face_down") });
  const about = { class: card ? "lying" : "lying is-down", "aria-label": name };
  const number = html("b", {}, String(place));
  return button
    ? racer(button, about, picture, number)
    : html("div", { ...about, role: "img" }, picture, number);
}
