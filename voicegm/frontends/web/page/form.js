// House rules and settings, with the values that are in force.

import { action, words } from "./buttons.js";
import { closePanel } from "./dialog.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";
import { letters } from "./keys.js";
import { press } from "./steady.js";
import { label, term } from "./words.js";

/** The commands that turn each dial down and up. @type {Record<string, string[]>} */
const DIALS = {
  speed: ["slower", "faster"],
  volume: ["quieter", "louder"],
  detail: ["less_detail", "more_detail"],
};

/** @param {string} name @param {string} note @param {Child[]} controls */
function field(name, note, ...controls) {
  const title = html("span", {}, html("span", { class: "words" }, name), html("small", {}, note));
  return html("div", { class: "field" }, title, html("div", {}, ...controls));
}

/** @param {Rule} rule */
function ruleField(rule) {
  const { asks, value } = rule;
  const games = rule.games.join(", ") || label("every_game");
  if (asks) {
    const effects = (Array.isArray(value) ? value : []).map(
      ([face, effect]) => `${term(face)}: ${label(`effect_${effect.replace("-", "_")}`)}`,
    );
    const change = (/** @type {Event} */ event) => {
      press(asks, event);
      closePanel();
    };
    const button = action({ "data-button": asks }, change, label("change"));
    return field(rule.label, [games, ...effects].join(" · "), button);
  }
  const select = html(
    "select",
    { "aria-label": rule.label, "data-key": rule.name },
    !rule.values.some((one) => one.is_chosen) &&
      html("option", { selected: true, disabled: true }, String(value ?? label("usual_value"))),
    ...rule.values.map((one) =>
      html("option", { value: one.id, selected: one.is_chosen }, one.label),
    ),
  );
  select.addEventListener("change", (event) => press(select.value, event));
  return field(rule.label, games, select);
}

/** @param {string} name @param {boolean} checked @param {(event: Event) => void} change */
function toggle(name, checked, change) {
  const box = html("input", { type: "checkbox", checked, "aria-label": name, "data-key": name });
  box.addEventListener("change", change);
  return field(name, "", box);
}

/** @type {import("./dialog.js").Panel} */
export function formPanel({ form, commands }, { language }) {
  if (!form) return null;
  const command = (/** @type {string} */ kind) => commands.find((one) => one.kind === kind);
  /** @param {string} kind @param {string} picture @param {boolean} isAtEnd */
  const step = (kind, picture, isAtEnd) => {
    const button = command(kind);
    const about = { "aria-label": button?.label, "data-key": kind, disabled: isAtEnd };
    return button && action(about, (event) => press(button.id, event), icon(picture));
  };
  const dials = () =>
    Object.entries(form.dials).map(([name, [value, least, most]]) =>
      field(
        label(`dial_${name}`),
        "",
        step(DIALS[name][0], "minus", value <= least),
        html("b", { dir: "ltr" }, `${value - least + 1}/${most - least + 1}`),
        step(DIALS[name][1], "draw", value >= most),
      ),
    );
  const commentary = command(form.has_commentary ? "no_commentary" : "commentary");
  const languages = commands.filter(
    ({ kind }) => kind?.startsWith("language_") && kind !== `language_${language}`,
  );
  /** @param {Button} button */
  const changeLanguage = (button) => {
    const act = (/** @type {Event} */ event) => {
      press(button.id, event);
      closePanel();
    };
    const control = action({ "data-button": button.id }, act, words(button.label));
    return field(label("language"), "", control);
  };
  return {
    kind: "form",
    title: label("settings"),
    data: [form, commentary, languages],
    draw: () => [
      ...form.rules.map(ruleField),
      ...dials(),
      commentary &&
        toggle(label("commentary"), form.has_commentary, (event) => press(commentary.id, event)),
      toggle(label("letter_keys"), letters.areOn, () => {
        letters.areOn = !letters.areOn;
      }),
      ...languages.map(changeLanguage),
      html("p", {}, label("next_game_note")),
    ],
  };
}
