// Confetti, and a found card on its way to its winner.

import { cardOf } from "./cards.js";
import { html, part } from "./dom.js";

const COLOURS = ["#ff7d76", "#ff8a14", "#ffe02e", "#6fd587", "#7db8ff", "#c99af5"];
const FALL = 1500; // ms
const PARADE = 1700; // ms

/** @param {Element} element */
export function centreOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
export function launch(element, frames, timing) {
  element.classList.add("flying");
  part("sky").append(element);
  element.animate(frames, timing).onfinish = () => element.remove();
}

/** @param {Element} from @param {number} pieces @param {number} delay */
export function confetti(from, pieces, delay = 0) {
  const [{ x, y }, reach] = [centreOf(from), Math.min(innerWidth, innerHeight) * 0.6];
  for (let index = 0; index < pieces; index++) {
    const piece = html("i", { class: "confetti" });
    piece.style.background = COLOURS[index % COLOURS.length];
    const [angle, far] = [Math.random() * 2 * Math.PI, (0.3 + 0.7 * Math.random()) * reach];
    const [dx, dy] = [Math.cos(angle) * far, Math.sin(angle) * far];
    const frames = [
      { translate: `${x}px ${y}px`, rotate: "0deg", opacity: 1, easing: "ease-out" },
      { translate: `${x + dx}px ${y + dy}px`, opacity: 1, offset: 0.45, easing: "ease-in" },
      { translate: `${x + 1.2 * dx}px ${y + dy + reach / 2}px`, rotate: "720deg", opacity: 0 },
    ];
    launch(piece, frames, { duration: FALL, delay });
  }
}

/** It rises to the middle, for all to see, and then goes home. @param {Card} card @param {Element} from @param {Element} to */
export function parade(card, from, to) {
  /** @param {Element} element @param {number} scale @param {number} turn */
  const at = (element, scale, turn) => {
    const { x, y } = centreOf(element);
    const place = `translate(${x}px, ${y}px) translate(-50%, -50%)`;
    return { transform: `${place} scale(${scale}) rotate(${turn}deg)`, opacity: 1, easing: "ease" };
  };
  const picture = cardOf(card, "");
  picture.classList.add("won");
  const middle = part("picture");
  const frames = [
    at(from, 0.3, 0),
    { ...at(middle, 1, -6), offset: 0.25 },
    { ...at(middle, 1.05, 6), offset: 0.65 },
    at(to, 0.15, 360),
  ];
  launch(picture, frames, { duration: PARADE });
  confetti(middle, 36, PARADE / 5);
}
