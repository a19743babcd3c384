// One clip at a time. A label is stored as soon as it is given.

import { button, byId, press } from "./dom.js";
import * as waveform from "./waveform.js";

const words = /** @type {HTMLInputElement} */ (byId("words"));
const save = /** @type {HTMLButtonElement} */ (byId("save"));

/** @type {Row[]} */
let rows = [];
/** @type {RaceSheet | SaySheet | null} */
let sheet = null;
/** @type {Answer} */
let answer = {};
let at = 0;
let work = Promise.resolve();

/** One after another, so that a label never reaches the wrong clip. @param {() => unknown} step */
function queue(step) {
  work = work.then(async () => {
    try {
      await step();
    } catch (fault) {
      byId("notice").textContent = fault instanceof Error ? fault.message : "";
    }
  });
}

/** @param {string} address @param {object} [body] */
async function request(address, body) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(address, options).catch(() => null);
  if (response?.ok) return response;
  const told = response?.status === 409 && (await response.json()).problem;
  throw new Error(told || document.body.dataset.gone);
}

/** @param {number} index */
async function open(index) {
  [at, sheet, byId("notice").textContent] = [index, null, ""];
  showRow(index);
  /** @type {RaceSheet | SaySheet} */
  let opened;
  try {
    opened = await (await request(`clips/${index}`)).json();
    const sound = await (await request(`clips/${index}/sound`)).blob();
    byId("clip").hidden = false;
    if (opened.kind === "race") await waveform.load(sound, opened.onsets, opened.are_placed);
    else await waveform.load(sound, [], false);
  } catch (fault) {
    byId("clip").hidden = true;
    throw fault;
  }
  sheet = opened;
  byId("taken").textContent = sheet.taken;
  byId("race").hidden = byId("drag").hidden = sheet.kind !== "race";
  byId("say").hidden = sheet.kind !== "say";
  if (sheet.kind === "race") showRace(sheet);
  else showSay(sheet);
  byId("name").textContent = sheet.title;
  byId(save.disabled ? "name" : "save").focus();
  waveform.play();
}

/** @param {RaceSheet} race */
function showRace(race) {
  const only = race.phrases.length === 1 ? race.phrases[0] : undefined;
  const players = race.players.map((player) =>
    button(player, () => {
      waveform.markFor(player);
      choose({ verdict: "call", player, phrase: answer.phrase ?? only });
    }),
  );
  const phrases = race.phrases.map((phrase) =>
    button(phrase, () => choose({ ...answer, phrase: phrase === answer.phrase ? only : phrase })),
  );
  byId("players").replaceChildren(...players);
  byId("phrases").replaceChildren(...phrases);
  choose(race.guess?.player ? { ...race.guess, verdict: "call" } : { ...race.guess });
}

/** @param {Answer} chosen */
function choose(chosen) {
  answer = chosen;
  for (const own of byId("players").children) press(own, own.textContent === answer.player);
  for (const own of byId("phrases").children) press(own, own.textContent === answer.phrase);
  for (const kind of ["none", "too_close"]) press(byId(kind), answer.verdict === kind);
  byId("what").hidden = !answer.player;
  save.disabled = !(answer.player || answer.verdict === "none" || answer.verdict === "too_close");
}

/** @param {SaySheet} say */
function showSay(say) {
  byId("offered").replaceChildren(...say.offered.map((own) => button(own, () => type(own))));
  type(say.words ?? "");
  save.disabled = false;
}

/** @param {string} text */
function type(text) {
  words.value = text;
  for (const own of byId("offered").children) press(own, own.textContent === text);
  press(byId("nothing"), !text);
}

/** Draws that line of the list anew, and makes it the current one. @param {number} index */
function showRow(index) {
  const list = byId("clips");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = lineOf(rows[index], index);
  list.children[index].replaceWith(item);
  item.firstElementChild?.setAttribute("aria-current", "true");
  const nav = /** @type {HTMLElement} */ (list.parentElement);
  nav.scrollTop = item.offsetTop - nav.clientHeight / 2;
  const labelled = rows.filter((row) => row.label).length;
  Object.assign(byId("progress"), { max: rows.length, value: labelled });
  byId("count").textContent = `${labelled} / ${rows.length}`;
}

/** @param {Row} row @param {number} index */
function lineOf(row, index) {
  const opener = button(row.title, () => queue(() => open(index)));
  opener.classList.toggle("flagged", row.is_flagged);
  opener.append(" ", Object.assign(document.createElement("small"), { textContent: row.label }));
  const item = document.createElement("li");
  item.append(opener);
  return item;
}

async function openNext() {
  const later = rows.findIndex((row, index) => index > at && !row.label);
  const next = later < 0 ? rows.findIndex((row) => !row.label) : later;
  if (next >= 0) return open(next);
  byId("notice").textContent = document.body.dataset.finished ?? "";
  byId("done").focus();
}

byId("answer").addEventListener("submit", (event) => {
  event.preventDefault();
  const shown = sheet;
  const label =
    shown?.kind === "say" ? { words: words.value } : { ...answer, onsets: waveform.placed() };
  queue(async () => {
    if (!shown || shown !== sheet) return; // a second press must not label a clip that is unheard
    rows[at] = await (await request(`clips/${at}`, label)).json();
    showRow(at);
    await openNext();
  });
});
for (const verdict of ["none", "too_close"]) {
  byId(verdict).addEventListener("click", () => choose({ verdict }));
}
byId("nothing").addEventListener("click", () => type(""));
words.addEventListener("input", () => type(words.value));
byId("play").addEventListener("click", waveform.play);
byId("skip").addEventListener("click", () => queue(openNext));
byId("done").addEventListener("click", () =>
  queue(async () => {
    await request("done", {});
    byId("notice").textContent = document.body.dataset.gone ?? "";
    for (const part of document.querySelectorAll("#clip, nav, #done")) part.remove();
  }),
);

queue(async () => {
  rows = await (await request("clips")).json();
  byId("clips").replaceChildren(...rows.map(lineOf));
  const first = rows.findIndex((row) => !row.label);
  await open(Math.max(first, 0));
});
