// The six faces, on a circle of radius 38 round the origin. Each differs in its eyes and its mouth.

import { svg } from "./dom.js";

export const INK = "#1d1b2e";
export const CREAM = "#fffaf0";
const PINK = "#ff7d9c";
const HEART = "#e01e45";

/** @param {string} d @param {number} width */
const stroke = (d, width = 4.5) => shape(d, "none", width);

/** @param {string} d @param {string} fill @param {number} width */
function shape(d, fill, width = 3) {
  const round = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  return svg("path", { d, fill, stroke: INK, "stroke-width": width, ...round });
}

/** @param {number} cx @param {number} cy @param {number} rx @param {number} ry */
const dot = (cx, cy, rx, ry = rx, fill = INK) => svg("ellipse", { cx, cy, rx, ry, fill });

/** @param {number} x */
const heart = (x) => shape(`M${x} 4c-20-13-12-29 0-19c12-10 20 6 0 19z`, HEART, 1.5);

/** @param {number} x */
const wideEye = (x) => [dot(x, -9, 10.5), dot(x, -9, 8, 8, "#fff"), dot(x, -9, 3.5)];

/** @type {Record<string, () => SVGElement[]>} */
const FEATURES = {
  happy: () => [
    dot(-13, -12, 4.8, 7),
    dot(13, -12, 4.8, 7),
    shape("M-24 4h48a24 24 0 0 1-48 0z", INK),
    shape("M-21 6h42l-2 7h-38z", "#fff", 0),
  ],
  angry: () => [
    stroke("M-26-20l20 11M26-20l-20 11", 7),
    dot(-14, -3, 4.8),
    dot(14, -3, 4.8),
    shape("M-19 26q-3-15 6-15h26q9 0 6 15z", "#fff", 3.5),
    stroke("M-9 11v15M0 11v15M9 11v15", 2.5),
  ],
  winking: () => [
    dot(-14, -10, 5.5, 8),
    stroke("M23-17l-16 8l17 4", 5),
    shape("M0 17v7a8.5 8.5 0 0 0 17 0v-13z", PINK),
    stroke("M-20 9q18 17 42-3", 5),
  ],
  sad: () => [
    stroke("M-24-14l15-7M24-14l-15-7", 3.5),
    dot(-13, -6, 4.5, 5.5),
    dot(13, -6, 4.5, 5.5),
    stroke("M-15 25q14-19 28 0", 5),
    shape("M22-1c-15 19 3 27 7 17c2-6-3-11-7-17z", "#3db4ff", 1.5),
  ],
  surprised: () => [
    ...wideEye(-14),
    ...wideEye(14),
    stroke("M-21-25q6-5 12-2M21-25q-6-5-12-2", 3),
    dot(0, 19, 10.5, 13),
  ],
  "in-love": () => [
    heart(-15),
    heart(15),
    dot(-25, 12, 6, 4, "#ffb8c8"),
    dot(25, 12, 6, 4, "#ffb8c8"),
    stroke("M-13 15q13 15 26 0", 5),
  ],
};

/** With no face, the circle is blank. @param {string | null} face @param {string} transform */
export function faceOf(face, transform) {
  const head = svg("circle", { r: 38, fill: CREAM, stroke: INK, "stroke-width": 3 });
  return svg("g", { transform }, head, ...(face ? FEATURES[face]() : []));
}

/** @param {string} transform */
export function jestersHat(transform) {
  const hat = "M-26 20q-2-24-15-28q21-9 31 10q-2-20 10-32q12 12 10 32q10-19 31-10q-13 4-15 28z";
  const bells = [
    [-40, -8],
    [0, -31],
    [40, -8],
  ].map(([x, y]) => shape(`M${x - 5} ${y}a5 5 0 1 0 10 0a5 5 0 1 0-10 0`, "#ffd43b", 2.5));
  return svg("g", { transform }, shape(hat, CREAM), shape("M-28 20h56v9h-56z", INK), ...bells);
}
