// What can be done now: an answer, a nickname, a card from the hand, or a phone's buzzer.

import { answersOf } from "./answers.js";
import { action, buzzer } from "./buttons.js";
import { cardOf, jokerOf } from "./cards.js";
import { html, part, redraw } from "./dom.js";
import { chosenCard, handOf } from "./hand.js";
import { badge, icon } from "./icons.js";
import { send } from "./line.js";
import { drawOpen, openCards, score } from "./seats.js";
import { label } from "./words.js";

const LONGEST_NICKNAME = 40;

/** @param {Scene} scene @param {Setting} setting */
export function drawActions(scene, setting) {
  const section = part("actions");
  redraw(section, null, () =>
    ["whisper", "naming", "own", "hand", "answers", "buzzers"].map((name) =>
      html("div", { class: name }),
    ),
  );
  const [whisper, naming, own, hand, answers, buzzers] = section.children;
  const me = scene.seats.find((seat) => seat.name === scene.me);
  whisper.setAttribute("role", "status");
  redraw(whisper, scene.whisper, () => [scene.whisper]);
  redraw(naming, scene.wants_name, () => [scene.wants_name && nameForm(setting)]);
  const isPlaying = !scene.game?.shows_how_to_play && !scene.answers.length;
  const shown = isPlaying ? scene.hand : null;
  redraw(hand, [shown, me?.has_turn, chosenCard(scene), scene.aim], () =>
    shown ? handOf(shown, scene, me) : [],
  );
  const jokers = (me && isPlaying && openCards(scene.game, me)?.jokers) || [];
  redraw(own, jokers, () => jokers.map((kind) => cardOf(jokerOf(kind))));
  drawBuzzers(buzzers, scene, isPlaying ? me : undefined);
  if (setting.role === "guest") {
    const free = scene.seats.filter((seat) => !seat.is_computer && !seat.is_here);
    redraw(answers, [free.map((seat) => seat.name), scene.is_asking], () =>
      scene.is_asking
        ? [html("div", { role: "status" }, html("h2", {}, label("asking_the_table")))]
        : freeSeats(free, scene.seats),
    );
    return;
  }
  const asked = [scene.answers, scene.question, scene.menu, scene.status === "paused"];
  redraw(answers, asked, () => answersOf(scene));
}

/** On a phone, the button for a name shows that player's card. @param {Element} element @param {Scene} scene @param {Seat | undefined} me */
function drawBuzzers(element, { game, seats }, me) {
  // By eye, the card itself is the button for "Mine!".
  const buttons = me?.buzzers.filter((one) => !(game?.is_by_eye && one.kind === "mine")) ?? [];
  redraw(element, buttons, () => buttons.map((one) => me && buzzer(one, seats, me)));
  element.classList.toggle("many", buttons.length > 4);
  element.classList.toggle("sits-out", Boolean(me?.sits_out));
  buttons.forEach(({ player }, index) => {
    const [button, seat] = [element.children[index], seats.find((one) => one.name === player)];
    if (!seat) return;
    button.classList.toggle("is-me", seat === me);
    const open =
      button.querySelector(".open") ?? button.appendChild(html("div", { class: "open" }));
    const cards = openCards(game, seat);
    redraw(open, [cards, seat.cards], () => [...drawOpen(cards), score(seat)]);
  });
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
    html("label", { for: "nickname", class: "question" }, label("nickname")),
    field,
    html("button", { class: "choice yes" }, icon("yes"), label("add_player")),
    action(
      { class: "choice offer" },
      () => send({ type: "name", nickname: "" }),
      label("offer_name"),
    ),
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
