// Domino's layout, and the places on it where the chosen card can land.

import { action } from "./buttons.js";
import { tileOf } from "./cards.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";
import { press } from "./steady.js";
import { label } from "./words.js";

const WIDEST = 6;

/** @param {Game} game @param {Card} card @param {Button} move @returns {number[]} row, column */
function landing({ layout }, card, move) {
  const { colour, face } = move.place ?? card;
  const lying = layout.flatMap((row, y) => row.flatMap((one, x) => (one ? [{ x, y, one }] : [])));
  const x = lying.find(({ one }) => one[0].colour === colour)?.x;
  const y = lying.find(({ one }) => one[0].face === face)?.y;
  return [
    y ?? (move.side === "above" ? -1 : layout.length),
    x ?? (move.side === "left" ? -1 : layout[0].length),
  ];
}

/** @param {Button} move */
export const landsOnLayout = (move) => move.kind !== "throw_away";

/** Where a move names its side, the one that names none is the same move. @param {Button[]} moves */
function distinct(moves) {
  const place = (/** @type {Button} */ move) => JSON.stringify(move.place);
  return moves.filter(
    (move) => move.side || !moves.some((other) => other.side && place(other) === place(move)),
  );
}

/** @param {Card} card @param {Button} move */
function way(card, move) {
  const [place, isSwap] = [move.place ?? card, move.kind === "swap"];
  const tile = tileOf(place, card);
  tile.setAttribute("aria-hidden", "true");
  return action(
    { class: isSwap ? "way swap" : "way", "data-button": move.id, "aria-label": move.label },
    (event) => press(move.id, event),
    tile,
    html("span", { class: "tick" }, icon(isSwap ? "swap" : "draw")),
  );
}

/**
 * The speech says "left" and "right", so it is not mirrored for Hebrew.
 * @param {Game} game @param {Held | undefined} chosen
 */
export function layoutOf(game, chosen) {
  const ways = chosen
    ? distinct(chosen.moves.filter(landsOnLayout)).map((move) => ({
        at: String(landing(game, chosen.card, move)),
        button: way(chosen.card, move),
      }))
    : [];
  /** With room for one more at each end, so that choosing a card moves nothing. @param {number} size */
  const lines = (size) => {
    const margin = size < WIDEST && !game.winners ? 1 : 0;
    return Array.from({ length: size + 2 * margin }, (_, index) => index - margin);
  };
  const [ys, xs] = [lines(game.layout.length), lines(game.layout[0].length)];
  /** @param {number} y @param {number} x */
  const cell = (y, x) => {
    const lying = game.layout[y]?.[x];
    const content =
      ways.find(({ at }) => at === `${y},${x}`)?.button ?? (lying && tileOf(...lying));
    return html("td", { class: lying === undefined && "margin" }, content);
  };
  const table = html("table", { class: "layout", dir: "ltr", "aria-label": label("table") });
  table.style.setProperty("--rows", String(Math.max(ys.length, 3)));
  table.style.setProperty("--columns", String(Math.max(xs.length, 3)));
  table.append(html("tbody", {}, ...ys.map((y) => html("tr", {}, ...xs.map((x) => cell(y, x))))));
  return table;
}
