// Cards fly from whoever has lost some to whoever has gained some, or to and from the middle.

import { cardBack } from "./cards.js";
import { part } from "./dom.js";

const FLIGHT = 550; // ms
const APART = 110; // ms between two cards
const MOST_FLYING = 12;

/** @param {Element} element */
function centreOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {Element} from @param {Element} to @param {number} delay */
function fly(from, to, delay) {
  const card = cardBack();
  card.classList.add("flying");
  document.body.append(card);
  const frames = [centreOf(from), centreOf(to)].map(({ x, y }, end) => ({
    transform: `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${end * 360}deg)`,
    opacity: 1,
  }));
  card.animate(frames, { duration: FLIGHT, delay, easing: "ease-in-out" }).onfinish = () =>
    card.remove();
}

/** @param {Scene | null} before @param {Scene} now */
export function moveCards(before, now) {
  if (!before || !now.game || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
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
