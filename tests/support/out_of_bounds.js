// Run in a page, it lists whatever is cut off, lies outside its frame or breaks in mid-word.
async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const faults = new Set();
  const root = document.documentElement;
  const name = (element) => `${element.getAttribute("class") ?? element.tagName} ${element.textContent.slice(0, 30)}`;
  if (root.scrollWidth > root.clientWidth) faults.add("the page scrolls sideways");
  if (root.scrollHeight > root.clientHeight) faults.add("the page scrolls down");

  function check(box, element) {
    const frame = element.parentElement.closest("#picture, #reason, .steps li, .seat, button, dialog");
    const edge = frame?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
    const scrolls = innerHeight < 700 && frame?.matches("dialog.form, dialog.list");
    const isBeside = box.left < edge.left - 2 || box.right > edge.right + 2;
    const isBeyond = box.top < edge.top - 2 || box.bottom > edge.bottom + 2;
    if (isBeside || (isBeyond && !scrolls)) faults.add(`${name(element)} is out of its frame`);
  }

  // These hang over an edge by design, or are there for a screen reader alone.
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".flag, .mark, #sky, option, svg text, .patterns") &&
    element.getBoundingClientRect().width > 1 &&
    element.closest("#captions")?.clientWidth !== 1;
  for (const element of document.querySelectorAll("button, select, .card, .tile, .die, dialog")) {
    if (isShown(element)) check(element.getBoundingClientRect(), element);
  }
  for (const element of document.querySelectorAll(".one-line")) {
    if (isShown(element) && element.scrollWidth > element.clientWidth) faults.add(`${name(element)} is cut short`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!isShown(text.parentElement)) continue;
    for (const word of text.data.matchAll(/\p{L}+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const boxes = [...range.getClientRects()];
      if (boxes.some((box) => box.top > boxes[0].top + boxes[0].height / 2)) faults.add(`${word[0]} breaks`);
      if (boxes.length) check(boxes[0], { parentElement: text.parentElement, getAttribute: () => "word", textContent: word[0] });
    }
  }
  return [...faults];
}
