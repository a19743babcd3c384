// Captions, the state of the game master, and the invitation for phones.

import { html, part, redraw, svg } from "./dom.js";
import { badge, icon } from "./icons.js";
import { isolated, label, withNames } from "./words.js";

const LONG_CAPTION = 70; // letters, past which it is set smaller
const CAPTIONS_SHOWN = 2;
const QUIET_ZONE = 3; // squares round a QR code
const STATUS_ICONS = {
  speaking: "repeat",
  listening: "microphone",
  paused: "pause",
  wait: "pause",
  go: "continue",
};

let lastCaption = -1;

/** @param {Scene} scene @param {Setting} setting */
export function drawStatus({ status }, setting) {
  const isDeaf = status === "listening" && !setting.has_microphone;
  const key = setting.is_recording ? "recording" : isDeaf ? "your_move" : status;
  document.body.dataset.status = status;
  redraw(part("status"), key, () => [
    icon(key === status ? STATUS_ICONS[status] : "continue"),
    html("span", { class: "words" }, label(key)),
  ]);
}

/** Lines are added one by one, so that a screen reader reads each once. @param {Scene} scene @param {Setting} setting */
export function drawCaptions({ captions, heard: latest, seats }, setting) {
  const heard = setting.has_microphone || setting.is_recording || setting.is_typed ? latest : null;
  const log = part("captions");
  if (captions.every(({ number }) => number < lastCaption)) lastCaption = -1; // a new language
  for (const { number, text } of captions.filter((caption) => caption.number > lastCaption)) {
    log.append(
      html("p", { class: text.length > LONG_CAPTION && "long" }, ...withNames(text, seats)),
    );
    lastCaption = number;
  }
  while (log.children.length > CAPTIONS_SHOWN) log.children[0].remove();
  redraw(part("heard"), heard, () => {
    const seat = seats.find((one) => one.name === heard?.player);
    const fields = { player: isolated(seat?.label ?? ""), words: isolated(heard?.words ?? "") };
    return [
      heard && badge(seats, seat?.name),
      heard && label(seat ? "heard_from" : "heard", fields),
    ];
  });
}

/** It stays while somebody has no phone. @param {Scene} scene @param {Setting} setting */
export function drawInvitation({ game, seats }, { invitation }) {
  const isWanted = !game || seats.some((seat) => !seat.is_computer && !seat.is_here);
  redraw(part("invitation"), [invitation, isWanted], () => {
    if (!invitation || !isWanted) return [];
    return [
      qrCode(invitation.squares),
      html(
        "div",
        {},
        html("h2", {}, label("scan")),
        html("p", { class: "how" }, label("or_type")),
        html("p", { dir: "ltr" }, invitation.address),
        html("p", { class: "code", dir: "ltr" }, invitation.code.replace(/^\d{3}/, "$& ")),
      ),
    ];
  });
}

/** @param {string[]} rows */
function qrCode(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
  );
  return svg(
    "svg",
    { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label("scan") },
    svg("path", { d: squares.join(""), "shape-rendering": "crispEdges" }),
  );
}
