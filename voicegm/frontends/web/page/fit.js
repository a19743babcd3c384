// Everything is sized in rem, so a crowded screen is made to fit by one scale.

const SCALES = [1, 0.92, 0.84, 0.77, 0.7, 0.63, 0.56];
const SMALLEST_NAME = 9; // px. A name that is still too long ends in an ellipsis

const root = document.documentElement;
let step = 0;
let lastShape = "";

const overflows = () =>
  root.scrollHeight > root.clientHeight || root.scrollWidth > root.clientWidth;

/** It grows again only for a new `shape`, so that nothing moves in a race. @param {unknown} shape */
export function fit(shape) {
  const key = JSON.stringify([shape, innerWidth, innerHeight]);
  if (key !== lastShape) [step, lastShape] = [0, key];
  root.style.setProperty("--scale", String(SCALES[step]));
  while (step < SCALES.length - 1 && overflows()) {
    step += 1;
    root.style.setProperty("--scale", String(SCALES[step]));
  }
  fitNames();
}

/** A name is never broken: it gets smaller. */
function fitNames() {
  const names = [
    .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".one-line")),
  ];
  for (const name of names) name.style.removeProperty("font-size");
  const sizes = names.map((name) => {
    const share = name.clientWidth / (name.scrollWidth + 2);
    const size = Number.parseFloat(getComputedStyle(name).fontSize);
    return name.scrollWidth > name.clientWidth ? Math.max(size * share, SMALLEST_NAME) : 0;
  });
  names.forEach((name, index) => {
    if (sizes[index]) name.style.fontSize = `${Math.floor(sizes[index])}px`;
  });
}
