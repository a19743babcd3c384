// A clip's waveform with its onsets. Each onset is a marker to drag, and a number to type.

import { button, byId } from "./dom.js";
import Regions from "./wavesurfer/regions.esm.js";
import WaveSurfer from "./wavesurfer/wavesurfer.esm.js";

const COLOURS = ["#ffd43b", "#ff9fb2", "#8ff0b4", "#ffb066", "#d3b8ff"];
const LEAD_IN = 0.3; // seconds, at which a clip's first sound usually lies
const LABEL_HEIGHT = 26; // pixels

const regions = Regions.create();
const surfer = WaveSurfer.create({
  container: byId("waveform"),
  height: 190,
  normalize: true,
  sampleRate: 16000,
  waveColor: "#8cc4f5",
  progressColor: "#ffffff",
  cspNonce: document.querySelector("script")?.nonce,
  plugins: [regions],
});

/** @type {Onset[]} */
let onsets = [];
let arePlaced = false;

/** @param {Blob} sound @param {Onset[]} shown @param {boolean} byAPerson */
export async function load(sound, shown, byAPerson) {
  regions.clearRegions();
  await surfer.loadBlob(sound);
  [onsets, arePlaced] = [shown, byAPerson];
  draw();
}

export function play() {
  surfer.setTime(0);
  surfer.play().catch(() => {}); // a browser plays nothing before the first click
}

/** The judge's own onsets are no label until the person has moved one. */
export const placed = () => (arePlaced ? onsets : []);

/** Gives that player a marker: the only one there is, or else a new one. @param {string} player */
export function markFor(player) {
  if (onsets.some((own) => own.player === player)) return;
  const onset = onsets.length ? Math.min(...onsets.map((own) => own.onset)) : LEAD_IN;
  onsets = [{ player, onset }, ...(onsets.length > 1 ? onsets : [])];
  draw();
}

function draw() {
  regions.clearRegions();
  byId("onsets").replaceChildren(...onsets.map(marker));
}

/** @param {Onset} own @param {number} index */
function marker(own, index) {
  const colour = COLOURS[index % COLOURS.length];
  const flag = document.createElement("span");
  flag.textContent = own.player;
  Object.assign(flag.style, { background: colour, color: "#1d1b2e", position: "absolute" });
  Object.assign(flag.style, { top: `${index * LABEL_HEIGHT}px`, whiteSpace: "nowrap" });
  const region = regions.addRegion({ start: own.onset, color: colour, content: flag });

  const field = document.createElement("input");
  Object.assign(field, { type: "number", min: 0, max: surfer.getDuration(), step: "any" });
  /** @param {number} seconds */
  const place = (seconds) => {
    [own.onset, arePlaced] = [seconds, true];
    field.value = seconds.toFixed(3);
  };
  field.value = own.onset.toFixed(3);
  region.on("update-end", () => place(region.start));
  field.addEventListener("change", () => {
    if (!field.value || !field.checkValidity()) return;
    place(field.valueAsNumber);
    region.setOptions({ start: own.onset, end: own.onset });
  });

  const { onset = "", remove = "" } = document.body.dataset;
  const label = document.createElement("label");
  label.append(
    onset.replace("{player}", () => own.player),
    " ",
    field,
  );
  const cross = button("×", () => {
    onsets = onsets.filter((other) => other !== own);
    draw();
  });
  cross.ariaLabel = remove.replace("{player}", () => own.player);
  const group = Object.assign(document.createElement("span"), { className: "onset" });
  group.style.borderColor = colour;
  group.append(label, cross);
  return group;
}
