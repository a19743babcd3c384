// Cards fly from whoever has lost some to whoever has gained some, or to and from the middle.

import { cardBack } from "./cards.js";
import { centreOf, confetti, launch, parade } from "./celebration.js";
import { part } from "./dom.js";

const FLIGHT = 550; // ms
const APART = 110; // ms between two cards
const MOST_FLYING = 12;

/** The place on the spread that was emptied last. @type {number | undefined} */
let emptied;

/** @param {Element} from @param {Element} to @param {number} delay */
function fly(from, to, delay) {
  const frames = [centreOf(from), centreOf(to)].map(({ x, y }, end) => ({
    transform: `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${end * 360}deg)`,
    opacity: 1,
  }));
  launch(cardBack(), frames, { duration: FLIGHT, delay, easing: "ease-in-out" });
}

/** @param {Scene | null} before @param {Scene} now */
export function moveCards(before, now) {
  if (!before || !now.game || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const { game, verdict, seats } = now;
  if (game.winners && !before.game?.winners) confetti(part("picture"), 90);
  const isGone = (/** @type {Lying} */ was) => !game.spread.some((one) => one.place === was.place);
  const taken = game.is_by_eye ? before.game?.spread.find(isGone) : undefined;
  emptied = taken?.place ?? emptied;
  const won = verdict?.number !== before.verdict?.number ? verdict?.event : undefined;
  if (game.is_by_eye && won?.type === "found" && won.card) {
    const from = document.querySelector(`[data-place="${emptied}"]`) ?? part("picture");
    const seat = seats.findIndex((one) => one.name === won.player);
    parade(won.card, from, part("seats").children[seat]);
  }
  if (taken || game.shows_how_to_play) return;
  const isSameGame = before.game?.name === now.game.name && !before.game.winners;
  const changes = now.seats.map(
    (seat, index) => (seat.cards ?? 0) - ((isSameGame && before.seats[index]?.cards) || 0),
  );
  /** @param {number} sign */
  const places = (sign) =>
    changes.flatMap((change, index) =>
      Array(Math.max(change * sign, 0)).fill(part("seats").children[index]),
    );
  const [givers, takers] = [places(-1), places(1)];
  const [pile, middle] = [".pile", ".main"].map(
    (spot) => document.querySelector(`.spot${spot}`) ?? part("picture"),
  );
  // In a race, cards that one player loses go to another. In a turn they go by way of the table.
  const isPaid = before.game?.is_race;
  const source = isPaid && now.game.name !== "call-out" ? middle : pile;
  const flights = takers.map((taker) => [(isPaid && givers.shift()) || source, taker]);
  flights.unshift(...givers.map((giver) => [giver, middle]));
  const spacing = Math.ceil(flights.length / MOST_FLYING);
  for (const [index, [from, to]] of flights.entries()) {
    if (index % spacing === 0) fly(from, to, (index / spacing) * APART);
  }
}
