// The commands at the top, the menu of all the others, and the keys.

import { action, choice, closeDialog, openDialog } from "./buttons.js";
import { html, part, redraw } from "./dom.js";
import { badge, icon } from "./icons.js";
import { press, send } from "./line.js";
import { isolated, label } from "./words.js";

const AT_THE_TOP = ["pause", "undo", "repeat"];
const DIGITS = "1234567890";
const YES_AND_NO = new Map([
  ["y", "yes"],
  ["n", "no"],
]);

let usesLetters = true;

/** @param {() => Scene} scene @param {Setting} setting */
export function drawCommands(scene, setting) {
  const isOpenEnded = setting.is_typed || scene().has_no_limit;
  const kinds = isOpenEnded ? ["next", ...AT_THE_TOP] : AT_THE_TOP;
  const top = kinds.flatMap((kind) => scene().commands.filter((one) => one.kind === kind));
  const hasMenu = setting.role !== "guest" && !setting.is_recording;
  redraw(part("commands"), top, () => [
    ...top.map((button) => choice(button)),
    hasMenu &&
      action(
        { class: "choice more", "aria-haspopup": "dialog" },
        () => openMenu(scene(), setting),
        icon("more"),
        html("span", { class: "words" }, label("more")),
      ),
  ]);
}

/** @param {Scene} scene @param {Setting} setting */
function openMenu(scene, setting) {
  const isTable = setting.role === "table";
  const gone = scene.seats.filter((seat) =>
    isTable ? seat.is_here === false : seat.name === scene.me,
  );
  const releases = gone.map((seat) => {
    const release = () => {
      send({ type: "release", player: seat.name });
      closeDialog();
    };
    const text = label(isTable ? "without_phone" : "leave", { player: isolated(seat.label) });
    return action({ class: "choice release" }, release, icon("phone"), text);
  });
  const notMe = () => {
    send({ type: "notme" });
    closeDialog();
  };
  const letters = html("input", { type: "checkbox", checked: usesLetters });
  letters.addEventListener("change", () => {
    usesLetters = letters.checked;
  });
  openDialog(
    label("more"),
    !isTable && action({ class: "choice not-me" }, notMe, icon("no"), label("not_me")),
    ...sections(scene),
    ...releases,
    releases.length > 0 && html("p", {}, label("leave_warning")),
    isTable && html("label", { class: "switch" }, letters, label("letter_keys")),
  );
}

/** @param {Scene} scene */
function sections(scene) {
  const all = [...scene.commands, ...scene.answers.filter((one) => isInMenu(one, scene))];
  /** @param {Child[]} title @param {Button[]} buttons @param {boolean} open */
  const section = (title, buttons, open) =>
    buttons.length > 0 &&
    html(
      "details",
      { open },
      html("summary", {}, ...title),
      html("div", { class: "row" }, ...buttons.map((one) => choice(one))),
    );
  return [
    ...["game", "evening", "pace"].map((group) =>
      section(
        [label(`about_${group}`)],
        all.filter((one) => (one.group ?? (one.player ? "" : "game")) === group),
        group !== "pace",
      ),
    ),
    ...scene.seats.map((seat) =>
      section(
        [badge(scene.seats, seat.name), html("bdi", {}, seat.label)],
        all.filter((one) => !one.group && one.player === seat.name),
        false,
      ),
    ),
  ];
}

/** Beside the games, a button for each player would crowd them out. @param {Button} answer @param {Scene} scene */
export function isInMenu(answer, scene) {
  return Boolean(answer.player) && !answer.game && scene.answers.some((one) => one.game);
}

/** A letter is a player's buzzer, and a digit an answer. @param {KeyboardEvent} event @param {Scene} scene */
export function takeKey(event, scene) {
  const isTyping = event.target instanceof HTMLInputElement;
  const isChord = event.ctrlKey || event.altKey || event.metaKey;
  if (!usesLetters || isTyping || isChord || event.repeat) return;
  // By its place too, so that it works whichever layout the keyboard is switched to.
  const names = [event.key.toLowerCase(), event.code.replace("Key", "").toLowerCase()];
  const buttons = names.map(
    (name) =>
      scene.seats.find((seat) => seat.key?.letter === name)?.key?.button ??
      scene.answers.find((one) => one.kind && one.kind === YES_AND_NO.get(name))?.id ??
      scene.answers[name.length === 1 ? DIGITS.indexOf(name) : -1]?.id,
  );
  const button = buttons.find(Boolean);
  if (button) press(button, event);
}
