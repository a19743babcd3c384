// The top of the page: how the game stands, and the few commands that are always at hand.

import { choice } from "./buttons.js";
import { cardBack } from "./cards.js";
import { html, part, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { morePanel, opener } from "./menu.js";
import { label } from "./words.js";

/** @param {Scene} scene @param {Setting} setting */
export function drawCommands(scene, setting) {
  const { game } = scene;
  const isPlaying = game && !game.winners && !game.shows_how_to_play;
  const kinds = [
    (setting.is_typed || scene.has_no_limit) && "next",
    scene.wants_name && "cancel",
    isPlaying && !game.is_race && "undo",
    "repeat",
    isPlaying && "pause",
  ];
  const top = kinds.flatMap((kind) => scene.commands.filter((one) => one.kind === kind));
  const hasMenu = setting.role !== "guest" && !setting.is_recording;
  redraw(part("commands"), top, () => [
    ...top.map((button) => choice(button)),
    hasMenu && opener("more", "more", morePanel),
  ]);
}

/** @param {Scene} scene */
export function drawStanding({ game }) {
  const shown = game && !game.winners ? [game.is_practice, game.target, game.undealt] : [];
  redraw(part("standing"), shown, () => {
    if (!game || game.winners) return [];
    const { is_practice, target, undealt } = game;
    return [
      is_practice && html("li", { class: "practice" }, label("practice")),
      typeof target === "number" && html("li", {}, icon("cup"), label("target", { count: target })),
      typeof undealt === "number" &&
        html("li", {}, cardBack(), label("cards_left", { count: undealt })),
    ];
  });
}
