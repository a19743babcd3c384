// Captions, the state of the game master, the photo finish, and the invitation for phones.

import { html, part, redraw, svg } from "./dom.js";
import { badge, icon } from "./icons.js";
import { isolated, label } from "./words.js";

const PHOTO_TIME = 7000; // ms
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
/** @type {number | undefined} */
let lastPhoto;

/** @param {Scene} scene @param {Setting} setting */
export function drawStatus({ status }, setting) {
  const isDeaf = status === "listening" && !setting.has_microphone;
  const key = setting.is_recording ? "recording" : isDeaf ? "your_move" : status;
  document.body.dataset.status = status;
  redraw(part("status"), key, () => [
    icon(key === status ? STATUS_ICONS[status] : "continue"),
    label(key),
  ]);
}

/** Lines are added one by one, so that a screen reader reads each once. @param {Scene} scene */
export function drawCaptions({ captions, heard, seats }) {
  const log = part("captions");
  if (captions.every(({ number }) => number < lastCaption)) lastCaption = -1; // a new language
  for (const { number, text } of captions.filter((caption) => caption.number > lastCaption)) {
    log.append(html("p", {}, text));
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

/** @param {Scene} scene */
export function drawPhoto({ photo, seats }) {
  const section = part("photo");
  const number = photo?.number ?? 0;
  if (number === lastPhoto) return;
  const isOld = lastPhoto === undefined; // from before this page was loaded
  lastPhoto = number;
  if (!photo || isOld) return section.replaceChildren();
  const times = photo.starters.map((starter) => starter.onset - starter.head_start);
  const span = Math.max(times[times.length - 1] - times[0], 0.15);
  const lanes = photo.starters.map(({ player, onset, head_start }, index) => {
    const behind = times[index] - times[0];
    const bar = html("span", { class: "bar" }, badge(seats, player));
    bar.style.setProperty("--share", `${100 - (65 * behind) / span}%`);
    const notes = [
      label("seconds", { seconds: onset.toFixed(2) }),
      head_start > 0 && label("head_start", { seconds: head_start.toFixed(2) }),
    ];
    return html(
      "li",
      {},
      html("bdi", {}, seats.find((seat) => seat.name === player)?.label),
      html("small", {}, notes.filter(Boolean).join(", ")),
      index > 0 && html("b", {}, label("behind", { seconds: behind.toFixed(2) })),
      html("span", { class: "lane" }, bar),
    );
  });
  const title = html("h2", {}, label(photo.is_dead_heat ? "dead_heat" : "photo_finish"));
  section.replaceChildren(title, html("ol", {}, ...lanes));
  setTimeout(() => lastPhoto === number && section.replaceChildren(), PHOTO_TIME);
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
