// A question, beside the buttons that answer it.

import { choice } from "./buttons.js";
import { html } from "./dom.js";
import { formPanel } from "./form.js";
import { howToPanel } from "./how_to.js";
import { badge } from "./icons.js";
import { buttonsOf, opener, recordsPanel } from "./menu.js";
import { label, withNames } from "./words.js";

const AFTER_A_GAME = ["again", "another_game", "enough"];
const BESIDE_THE_GAMES = ["surprise", "practice", "new_player", "computer_player"];

/** @param {Child[]} buttons */
const row = (...buttons) => html("div", { class: "row" }, ...buttons);

/** @param {Child[]} text */
const question = (...text) => html("h2", { class: "question" }, ...text);

/** @param {Scene} scene @returns {Child[]} */
export function answersOf(scene) {
  const { answers, game, seats, menu } = scene;
  /** @param {string[]} kinds */
  const answering = (kinds) => buttonsOf(scene, kinds).filter((one) => answers.includes(one));
  if (!answers.length) return [];
  if (answering(["again"]).length && game?.winners) {
    const named = (/** @type {Button} */ one) =>
      choice(one.kind === "again" ? { ...one, label: label("play_again") } : one);
    const records = scene.records && opener("records", "cup", recordsPanel);
    return [row(...answering(AFTER_A_GAME).map(named), records)];
  }
  if (menu?.picked) {
    const start = answering(["enough"]).map((one) =>
      choice({ ...one, kind: "continue", label: label("start_tournament") }),
    );
    return [question(label("pick_games")), games(scene), row(...start, ...wayOut(scene))];
  }
  if (answers.some((one) => one.game)) {
    const others = row(
      ...answering(BESIDE_THE_GAMES).map((one) => choice(one)),
      opener("settings", "house_rules", formPanel),
      opener("records", "cup", recordsPanel),
      ...answering(["enough"]).map((one) => choice(one)),
    );
    others.classList.add("minor");
    return [question(label("pick_a_game")), games(scene), others];
  }
  if (scene.status === "paused") {
    return [
      question(label("pause_on_phone")),
      row(...answers.map((one) => choice(one)), game && opener("how_to_play", "help", howToPanel)),
    ];
  }
  if (game?.shows_how_to_play && answers.length === 1) return [row(choice(answers[0]))];
  const buttons = answers
    .filter((one) => one.kind !== "too_many")
    .map((one) => choice(one, badge(seats, one.player) ?? undefined));
  return [question(...withNames(scene.question ?? "", seats)), row(...buttons)];
}

/** @param {Scene} scene */
function wayOut(scene) {
  return buttonsOf(scene, ["cancel"]).map((one) => choice(one));
}

/** @param {Scene} scene */
function games({ answers, menu }) {
  const tiles = answers
    .filter((one) => one.game)
    .map((one) => {
      const tile = choice(one);
      const turn = (menu?.picked ?? []).lastIndexOf(one.game ?? "") + 1;
      const isSaved = menu?.saved.includes(one.game ?? "");
      const mark = turn ? String(turn) : isSaved && label("carry_on");
      tile.classList.toggle("is-picked", turn > 0);
      if (mark) tile.append(html("b", { class: "mark" }, mark));
      return tile;
    });
  return html("div", { class: "row games" }, ...tiles);
}
