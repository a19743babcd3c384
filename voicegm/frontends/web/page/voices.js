// Who started first: the photo finish, and what a stranger is told beside a recorded game.

import { html, part, redraw, svg } from "./dom.js";
import { badge } from "./icons.js";
import { isolated, label } from "./words.js";

const SHORTEST_SPAN = 0.15; // seconds that the lanes show, so that a near tie looks like one
const LOUDNESS = [3, 7, 11, 14, 10, 13, 9, 12, 14, 8, 11, 6, 9, 5, 3, 2]; // a sign for a voice
const EXAMPLE_ONSETS = [0.52, 0.6, 0.71];

/** @param {number} start of the lane's 100 units */
function voice(start) {
  const strokes = LOUDNESS.map((loud, at) => `M${start + 3.3 * at} ${15 - loud}v${2 * loud}`);
  const about = { class: "lane", viewBox: "0 0 100 30", preserveAspectRatio: "none" };
  return svg(
    "svg",
    { ...about, "aria-hidden": "true" },
    svg("path", { class: "line", d: "M3 0v30" }),
    svg("path", { class: "voice", d: strokes.join("") }),
  );
}

/** @param {Photo["starters"]} starters @param {Seat[]} seats */
function lanes(starters, seats) {
  const times = starters.map((starter) => starter.onset - starter.head_start);
  const span = Math.max(times[times.length - 1] - times[0], SHORTEST_SPAN);
  const rows = starters.slice(0, 3).map(({ player, head_start }, index) => {
    const behind = times[index] - times[0];
    return html(
      "li",
      {},
      badge(seats, player),
      html("bdi", { class: "one-line" }, seats.find((seat) => seat.name === player)?.label),
      head_start > 0 && html("small", {}, label("head_start", { seconds: head_start.toFixed(2) })),
      index > 0 && html("b", {}, label("behind", { seconds: behind.toFixed(2) })),
      voice(4 + (42 * behind) / span),
    );
  });
  return html("ol", {}, ...rows);
}

/** @param {Photo["starters"]} starters @param {Seat[]} seats */
function lead([first, second], seats) {
  const seconds = second.onset - second.head_start - (first.onset - first.head_start);
  const player = isolated(seats.find((seat) => seat.name === first.player)?.label ?? "");
  return label("first_by", { player, seconds: seconds.toFixed(2) });
}

/** @param {Scene} scene @param {Setting} setting */
export function drawPhoto({ photo, seats }, { is_recording }) {
  redraw(part("photo"), [photo, is_recording, seats.length], () => {
    const example = seats
      .slice(0, EXAMPLE_ONSETS.length)
      .map((seat, at) => ({ player: seat.name, onset: EXAMPLE_ONSETS[at], head_start: 0 }));
    const race = photo
      ? [
          html("h2", {}, photo.is_dead_heat ? label("dead_heat") : lead(photo.starters, seats)),
          lanes(photo.starters, seats),
        ]
      : is_recording && seats.length
        ? [html("h2", {}, label("example_race")), lanes(example, seats)]
        : [];
    if (!is_recording) return race;
    const command = html("code", { dir: "ltr" }, "voicegm play --web");
    return [
      html("p", { class: "about" }, label("about_recording")),
      ...race,
      html("p", { class: "for-real" }, label("play_for_real"), " ", command),
    ];
  });
}
