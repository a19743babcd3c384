// The one panel that opens over the game. It follows the scene, and the game waits behind it.

import { action } from "./buttons.js";
import { askForRedraw, html, part, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { send } from "./line.js";
import { label } from "./words.js";

/** Null closes the panel. @typedef {(scene: Scene, setting: Setting) => PanelContent | null} Panel */

/** @type {Panel | null} */
let current = null;
let holds = false;
let wasHeld = false;

const dialog = () => /** @type {HTMLDialogElement} */ (part("dialog"));

/** @param {Panel} panel @param {boolean} holdsTheGame a choice within a turn does not */
export function openPanel(panel, holdsTheGame = true) {
  current = panel;
  hold(holdsTheGame);
  askForRedraw();
}

export function closePanel() {
  current = null;
  hold(false);
  dialog().close();
}

/** @param {boolean} isOpen */
function hold(isOpen) {
  if (isOpen !== holds) send({ type: "hold", is_open: isOpen });
  holds = isOpen;
  wasHeld &&= isOpen;
}

/** @param {Scene} scene @param {Setting} setting */
export function drawPanel(scene, setting) {
  const hasGoneOn = wasHeld && !scene.has_panel_open;
  wasHeld = holds && scene.has_panel_open;
  const content = hasGoneOn ? null : current?.(scene, setting);
  if (!content) return current ? closePanel() : undefined;
  dialog().className = content.kind;
  redraw(dialog(), [content.kind, content.title, content.data], () => [
    html(
      "div",
      { class: "top" },
      html("h2", { id: "dialog-title" }, content.title),
      action({ class: "close" }, closePanel, icon("no"), label("close")),
    ),
    html("div", { class: "content", tabindex: 0 }, ...content.draw()),
  ]);
  if (!dialog().open) dialog().showModal();
}

dialog().addEventListener("close", () => !dialog().open && closePanel());
