// The players: their score, their turn, their open cards and their buzzers.

import { buzzer } from "./buttons.js";
import { cardBack, cardOf, cardSoFar, jokerOf } from "./cards.js";
import { html, part, redraw } from "./dom.js";
import { badge, icon } from "./icons.js";
import { isolated, label } from "./words.js";

/** @param {Scene} scene @param {Setting} setting */
export function drawSeats(scene, setting) {
  const list = part("seats");
  redraw(
    list,
    scene.seats.map((seat) => seat.name),
    () =>
      scene.seats.map((seat) =>
        html(
          "li",
          { class: "seat", "data-player": seat.name },
          ...["who", "open", "buzzers"].map((name) => html("div", { class: name })),
        ),
      ),
  );
  list.style.setProperty("--seats", String(scene.seats.length));
  list.classList.toggle("many", scene.seats.length > 5);
  scene.seats.forEach((seat, index) => {
    const item = list.children[index];
    const [who, open, buzzers] = item.children;
    item.classList.toggle("has-turn", seat.has_turn);
    item.classList.toggle("sits-out", seat.sits_out);
    item.classList.toggle("is-me", seat.name === scene.me);
    redraw(who, seat, () => heading(seat, scene.seats));
    const shown = openCards(scene.game, seat);
    redraw(open, shown, () => drawOpen(shown));
    const own = setting.role === "table" ? seat.buzzers : [];
    redraw(buzzers, [own, seat.key], () => [
      ...own.map((button) => buzzer(button, scene.seats, seat)),
      seat.key && html("kbd", {}, label("key", { key: seat.key.letter.toUpperCase() })),
    ]);
  });
}

/** @param {Seat} seat @param {Seat[]} seats */
function heading(seat, seats) {
  /** @param {string} kind @param {string} text @param {Child[]} pictures */
  const figure = (kind, text, ...pictures) =>
    html("span", { class: kind, role: "img", "aria-label": text, title: text }, ...pictures);
  const { cards, points } = seat;
  const phone = seat.is_here ? "has_phone" : "phone_away";
  return [
    badge(seats, seat.name),
    html("bdi", { class: "name" }, seat.label),
    seat.is_computer && icon("computer"),
    seat.has_phone && figure(phone, label(phone), icon("phone")),
    cards !== null &&
      figure("score", label("card_count", { count: cards }), cardBack(), `${cards}`),
    points !== null &&
      figure("score", label("point_count", { count: points }), icon("cup"), `${points}`),
    seat.has_turn &&
      html("span", { class: "flag" }, label("turn_of", { player: isolated(seat.label) })),
    seat.sits_out && html("span", { class: "flag" }, label("sits_out")),
  ];
}

/** @param {Game | null} game @param {Seat} seat */
function openCards(game, seat) {
  if (!game || game.winners || seat.cards === null) return null;
  const own = game.facts.filter((fact) => fact.player === seat.name);
  const isNew = game.is_race && game.cue?.player === seat.name;
  return {
    hasPlace: game.name === "call-out",
    isNew,
    card: isNew ? game.cue?.card : own.find((fact) => fact.type === "shows")?.card,
    jokers: own.flatMap((fact) => fact.jokers ?? []),
  };
}

/** @param {ReturnType<typeof openCards>} shown */
function drawOpen(shown) {
  if (!shown) return [];
  const card = shown.card ? cardSoFar(shown.card) : html("span", { class: "gap" });
  const jokers = shown.jokers.map((kind) => cardOf(jokerOf(kind)));
  return [
    shown.hasPlace && html("div", { class: shown.isNew ? "face-up is-new" : "face-up" }, card),
    jokers.length > 0 && html("div", { class: "jokers" }, ...jokers),
  ];
}
