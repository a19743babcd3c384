// More, and the panels that it leads to.

import { action, choice, words } from "./buttons.js";
import { closePanel, openPanel } from "./dialog.js";
import { html } from "./dom.js";
import { formPanel } from "./form.js";
import { howToPanel } from "./how_to.js";
import { badge, icon } from "./icons.js";
import { send } from "./line.js";
import { isolated, label } from "./words.js";

const IN_A_GAME = ["start_game", "undo", "start_again", "another_game"];
const NEWCOMERS = ["new_player", "computer_player", "head_starts"];
const MOST_RANKED = 10;

/** @param {Scene} scene @param {string[]} kinds */
export function buttonsOf(scene, kinds) {
  const all = [...scene.answers, ...scene.commands];
  return kinds.flatMap((kind) => all.filter((one) => one.kind === kind));
}

/** @param {Button} button */
const closing = (button) => choice(button, undefined, closePanel);

/** @param {string} key @param {string} picture @param {import("./dialog.js").Panel} panel */
export function opener(key, picture, panel) {
  const attributes = { class: `choice ${key}`, "data-key": key, "aria-haspopup": "dialog" };
  return action(attributes, () => openPanel(panel), icon(picture), words(label(key)));
}

/**
 * @param {string} kind
 * @param {import("./line.js").Message} message
 * @param {Child[]} children
 */
function sender(kind, message, ...children) {
  const act = () => {
    send(message);
    closePanel();
  };
  return action({ class: `choice ${kind}` }, act, ...children);
}

/** @type {import("./dialog.js").Panel} */
export function morePanel(scene, setting) {
  const isPlaying = Boolean(scene.game && !scene.game.winners);
  const search = scene.game?.is_by_eye ? "by_ear" : "by_eye";
  const buttons = buttonsOf(scene, [...(isPlaying ? [search, ...IN_A_GAME] : ["help"]), "quit"]);
  const forTheTable = () => [
    scene.seats.length > 0 && opener("players", "player", playersPanel),
    scene.form && opener("settings", "house_rules", formPanel),
    opener("records", "cup", recordsPanel),
    ...buttons.map(closing),
  ];
  const forAPhone = () => [
    sender("not-me", { type: "notme" }, icon("no"), label("not_me")),
    sender("release", { type: "release", player: scene.me }, icon("phone"), label("leave")),
    html("p", {}, label("leave_warning")),
  ];
  return {
    kind: "list",
    title: label("more"),
    data: [isPlaying, buttons, Boolean(scene.form), scene.seats.length],
    draw: () => [
      isPlaying && opener("how_to_play", "help", howToPanel),
      ...(setting.role === "table" ? forTheTable() : forAPhone()),
    ],
  };
}

/** @type {import("./dialog.js").Panel} */
function playersPanel(scene) {
  const newcomers = buttonsOf(scene, NEWCOMERS);
  return {
    kind: "list",
    title: label("players"),
    data: [scene.seats.map((seat) => seat.name), newcomers],
    draw: () => [
      ...scene.seats.map((seat) =>
        action(
          { class: "choice player", "data-key": `player/${seat.name}` },
          () => openPanel(playerPanel(seat.name)),
          badge(scene.seats, seat.name),
          html("bdi", { class: "one-line" }, seat.label),
        ),
      ),
      ...newcomers.map(closing),
    ],
  };
}

/** @param {string} name @returns {import("./dialog.js").Panel} */
export function playerPanel(name) {
  return (scene) => {
    const seat = scene.seats.find((one) => one.name === name);
    if (!seat) return null;
    const own = (/** @type {string[]} */ kinds) =>
      buttonsOf(scene, kinds).filter((one) => one.player === name);
    const marks = seat.is_computer ? [] : own([seat.is_young ? "not_young" : "young"]);
    const stays = [...marks, ...own(["more_head_start", "less_head_start"])];
    const leaves = own(["rename", "leaving", "back", "forget"]);
    const seconds = seat.head_start.toFixed(1);
    const withoutPhone = label("without_phone", { player: isolated(seat.label) });
    return {
      kind: "list",
      title: seat.label,
      data: [stays, leaves, seconds, seat.is_here],
      draw: () => [
        ...leaves.map(closing),
        ...stays.map((one) => choice(one)),
        seat.head_start > 0 && html("p", {}, label("head_start", { seconds })),
        ...(seat.is_here === false
          ? [
              sender("release", { type: "release", player: name }, icon("phone"), withoutPhone),
              html("p", {}, label("leave_warning")),
            ]
          : []),
      ],
    };
  };
}

/** @type {import("./dialog.js").Panel} */
export function recordsPanel({ records }) {
  if (!records) return null;
  const { wins, fastest, closest } = records;
  /** @param {string} key @param {{ player: string, second?: string, seconds: number }} best */
  const feat = (key, { player, second = "", seconds }) => {
    const names = { player: isolated(player), second: isolated(second) };
    return html("p", {}, label(key, { ...names, seconds: seconds.toFixed(2) }));
  };
  const rows = () =>
    wins.slice(0, MOST_RANKED).map(({ player, games }) => {
      const rank = wins.findIndex((other) => other.games === games) + 1;
      const row = html(
        "li",
        { class: rank === 1 && "champion" },
        html("b", {}, rank === 1 ? icon("cup") : String(rank)),
        html("bdi", { class: "one-line" }, player),
        html("span", {}, label("win_count", { count: games })),
      );
      row.style.setProperty("--share", `${(100 * games) / wins[0].games}%`);
      return row;
    });
  return {
    kind: "leaderboard",
    title: label("records"),
    data: records,
    draw: () => [
      wins.length ? html("ol", {}, ...rows()) : html("p", {}, label("no_records")),
      fastest && feat("fastest_call", fastest),
      closest && feat("closest_race", closest),
    ],
  };
}
