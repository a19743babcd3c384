// What can be done now: an answer, a nickname, a card from the hand, or a phone's buzzer.

import { action, buzzer, choice, closeDialog, openDialog } from "./buttons.js";
import { cardOf, colourDie } from "./cards.js";
import { isInMenu } from "./commands.js";
import { html, part, redraw } from "./dom.js";
import { badge, icon } from "./icons.js";
import { press, send } from "./line.js";
import { cardName, isolated, label } from "./words.js";

const LONGEST_NICKNAME = 40;

/** @param {Scene} scene @param {Setting} setting */
export function drawActions(scene, setting) {
  const section = part("actions");
  redraw(section, null, () =>
    ["whisper", "naming", "hand", "answers", "buzzers"].map((name) => html("div", { class: name })),
  );
  const [whisper, naming, hand, answers, buzzers] = section.children;
  const me = scene.seats.find((seat) => seat.name === scene.me);
  whisper.setAttribute("role", "status");
  redraw(whisper, scene.whisper, () => [scene.whisper]);
  redraw(naming, scene.wants_name, () => [scene.wants_name && nameForm(setting)]);
  redraw(hand, [scene.hand, me?.has_turn], () => {
    if (document.querySelector("dialog .way")) closeDialog(); // the card was played by voice
    return scene.hand ? handOf(scene.hand, scene, me) : [];
  });
  redraw(buzzers, me?.buzzers, () => me?.buzzers.map((one) => buzzer(one, scene.seats, me)) ?? []);
  if (setting.role === "guest") {
    const free = scene.seats.filter((seat) => !seat.is_computer && !seat.is_here);
    redraw(answers, [free.map((seat) => seat.name), scene.is_asking], () =>
      scene.is_asking
        ? [html("h2", { role: "status" }, label("asking_the_table"))]
        : freeSeats(free, scene.seats),
    );
    return;
  }
  const buttons = scene.answers.filter((one) => !isInMenu(one, scene));
  redraw(answers, buttons, () =>
    [buttons.filter((one) => one.game), buttons.filter((one) => !one.game)].map(
      (row) => row.length > 0 && html("div", { class: "row" }, ...row.map((one) => choice(one))),
    ),
  );
}

/** @param {Setting} setting */
function nameForm(setting) {
  const field = html("input", {
    id: "nickname",
    maxlength: LONGEST_NICKNAME,
    autocomplete: "off",
    dir: "auto",
    required: true,
  });
  const tapsOnly = html("input", { type: "checkbox" });
  const form = html(
    "form",
    { class: "row" },
    html("label", { for: "nickname" }, label("nickname")),
    field,
    html("button", { class: "choice yes" }, icon("yes"), label("add_player")),
    action({ class: "choice" }, () => send({ type: "name", nickname: "" }), label("offer_name")),
    setting.has_microphone && html("label", { class: "switch" }, tapsOnly, label("taps_only")),
  );
  field.addEventListener("input", () => send({ type: "typing" }), { once: true });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ type: "name", nickname: field.value, taps_only: tapsOnly.checked });
  });
  if (setting.role === "table") queueMicrotask(() => field.focus());
  return form;
}

/** @param {Seat[]} free @param {Seat[]} seats */
function freeSeats(free, seats) {
  const buttons = free.map((seat) => {
    const sit = () => send({ type: "sit", player: seat.name });
    return action(
      { class: "choice sit" },
      sit,
      badge(seats, seat.name),
      html("bdi", {}, seat.label),
    );
  });
  return [html("h2", {}, label(free.length ? "who_are_you" : "no_free_seat")), ...buttons];
}

/** @param {Hand} hand @param {Scene} scene @param {Seat | undefined} me */
function handOf(hand, scene, me) {
  const owner = scene.seats.find((seat) => seat.name === hand.player);
  const mine = label(me?.has_turn ? "your_turn" : "your_cards");
  const title = owner && (me ? mine : label("cards_of", { player: isolated(owner.label) }));
  const cards = hand.cards.map(({ card, moves }) => handCard(card, moves));
  return [
    title && html("h2", { class: me?.has_turn && "has-turn" }, title),
    html("div", { class: hand.player ? "row" : "row real" }, ...cards),
    hand.moves.length > 0 &&
      html(
        "div",
        { class: "row" },
        ...hand.moves.map((move) =>
          choice(move, badge(scene.seats, move.player) ?? icon(move.kind)),
        ),
      ),
  ];
}

/** @param {Card} card @param {Button[]} moves */
function handCard(card, moves) {
  if (!moves.length) {
    const picture = cardOf(card, label("no_fit", { card: cardName(card) }));
    return html("span", { class: "held" }, picture);
  }
  /** @param {Button} move */
  const way = (move) => {
    const picture = move.place
      ? cardOf(move.place)
      : move.colour
        ? colourDie(move.colour)
        : cardOf(card);
    picture.setAttribute("aria-hidden", "true");
    return choice({ ...move, kind: "way" }, picture);
  };
  const [only] = moves.length === 1 ? moves : [];
  return action(
    {
      class: "held fits",
      "aria-label": only?.label ?? cardName(card),
      "aria-haspopup": !only && "dialog",
    },
    (event) => (only ? press(only.id, event) : openDialog(label("which_way"), ...moves.map(way))),
    cardOf(card, ""),
    html("span", { class: "tick" }, icon("yes")),
  );
}
