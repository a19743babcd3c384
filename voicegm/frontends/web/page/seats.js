// The players: their score, their turn, their open cards and their buzzers.

import { action, buzzer } from "./buttons.js";
import { cardBack, cardOf, cardSoFar, jokerOf } from "./cards.js";
import { openPanel } from "./dialog.js";
import { html, part, redraw } from "./dom.js";
import { badge, icon } from "./icons.js";
import { playerPanel } from "./menu.js";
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
  list.style.setProperty("--half", String(Math.ceil(scene.seats.length / 2)));
  const isEditable =
    setting.role === "table" && !setting.is_recording && !scene.game && !scene.wants_name;
  list.classList.toggle("many", scene.seats.length > 5);
  scene.seats.forEach((seat, index) => {
    const item = list.children[index];
    const [who, open, buzzers] = item.children;
    item.classList.toggle("has-turn", seat.has_turn);
    item.classList.toggle("sits-out", seat.sits_out);
    item.classList.toggle("is-me", seat.name === scene.me);
    redraw(who, [seat, isEditable], () => [
      ...heading(seat, scene.seats),
      isEditable &&
        action(
          {
            class: "edit",
            "data-key": `edit/${seat.name}`,
            "aria-label": label("change_player", { player: seat.label }),
            "aria-haspopup": "dialog",
          },
          () => openPanel(playerPanel(seat.name)),
          icon("rename"),
        ),
    ]);
    const shown = openCards(scene.game, seat);
    redraw(open, shown, () => drawOpen(shown));
    const own = setting.role === "table" ? seat.buzzers : [];
    buzzers.classList.toggle("is-off", scene.answers.length > 0);
    redraw(buzzers, [own, seat.key], () => [
      ...own.map((button) => buzzer(button, scene.seats, seat)),
      seat.key && html("kbd", {}, label("key", { key: seat.key.letter.toUpperCase() })),
    ]);
  });
}

/** @param {string} kind @param {string} text @param {Child[]} pictures */
function figure(kind, text, ...pictures) {
  return html("span", { class: kind, role: "img", "aria-label": text, title: text }, ...pictures);
}

/** @param {Seat} seat */
export function score({ cards }) {
  const text = label("card_count", { count: cards ?? 0 });
  return cards !== null && figure("score", text, cardBack(), `${cards}`);
}

/** @param {Seat} seat @param {Seat[]} seats */
function heading(seat, seats) {
  const { points } = seat;
  const flags = [
    seat.has_turn && label("turn_of", { player: isolated(seat.label) }),
    seat.sits_out && label("sits_out"),
    seat.owes > 0 && label("owes", { count: seat.owes }),
  ].filter(Boolean);
  const phone = seat.is_here ? "has_phone" : "phone_away";
  return [
    badge(seats, seat.name),
    html("bdi", { class: "name one-line" }, seat.label),
    seat.is_computer && icon("computer"),
    seat.has_phone && figure(phone, label(phone), icon("phone")),
    seat.is_young && figure("is_young", label("young"), icon("young")),
    score(seat),
    points !== null &&
      figure("score", label("point_count", { count: points }), icon("cup"), `${points}`),
    flags.length > 0 && html("span", { class: "flag" }, flags.join(" · ")),
  ];
}

/** @param {Game | null} game @param {Seat} seat */
export function openCards(game, seat) {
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
export function drawOpen(shown) {
  if (!shown) return [];
  const card = shown.card ? cardSoFar(shown.card) : html("span", { class: "gap" });
  const jokers = shown.jokers.map((kind) => cardOf(jokerOf(kind)));
  return [
    shown.hasPlace && html("div", { class: shown.isNew ? "face-up is-new" : "face-up" }, card),
    jokers.length > 0 && html("div", { class: "jokers" }, ...jokers),
  ];
}
