// Names and words reach the page only as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text @param {() => void} onClick */
export function button(text, onClick) {
  const made = Object.assign(document.createElement("button"), { type: "button", dir: "auto" });
  made.textContent = text;
  made.addEventListener("click", onClick);
  return made;
}

/** @param {Element} element @param {boolean} isPressed */
export const press = (element, isPressed) => element.setAttribute("aria-pressed", `${isPressed}`);
