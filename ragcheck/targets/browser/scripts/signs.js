// What shows that the bot is still at work.

const [STOP_BUTTON, INDICATOR, UNFINISHED] = [
  "a stop button",
  "a typing indicator",
  "a message marked as unfinished",
];

/** Whether `element` draws anything. Many indicators are always there, and empty when idle. */
function isFilled(element) {
  const generates = getComputedStyle(element, "::after").content !== "none";
  return (
    Boolean(textOf(element)) ||
    isPainted(element) ||
    element.matches("img, svg") ||
    generates ||
    descendants(element).some(isShown)
  );
}

function signOf(element) {
  if (element.matches(BUTTONS)) {
    return mentions(wordsInside(element), "stop") && textOf(element).length < 24 && isEnabled(element)
      ? STOP_BUTTON
      : "";
  }
  const loops = (dot) =>
    dot
      .getAnimations()
      .some((it) => it.playState === "running" && it.effect.getTiming().iterations === Infinity);
  const dots =
    element.children.length > 1 &&
    !element.textContent.replace(/[\s.•·●]/g, "") &&
    [...element.children].every(loops);
  if (dots || element.matches('progress, [role="progressbar"]')) return INDICATOR;
  const [indicates, marks] = [isNamed(element, "indicator"), isNamed(element, "unfinished")];
  if (!(indicates || marks) || element.closest(BUTTONS) || holds(element, chat.input) || !isFilled(element))
    return "";
  // A class on a real message may never be taken off again.
  return !hasWords(textOf(element)) || (indicates && textOf(element).length < 60) ? INDICATOR : UNFINISHED;
}

/** The elements of `panel` that may say that the bot is at work, each with the name of its sign. */
function busySigns(panel) {
  return descendants(panel)
    .map((element) => ({ element, sign: signOf(element) }))
    .filter(({ element, sign }) => sign && isShown(element));
}

function isTypingAsConfigured() {
  return selectAll(chat.selectors.typing).some(
    (element) =>
      element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      (element.children.length || textOf(element) || (isShown(element) && isPainted(element))),
  );
}

const isProgress = (text) => reads(text, "progress") || /^[.…•·●\s]+$/.test(text);

/** A block named "thinking" is no indicator, and a spinner in one may go on turning after the answer came. */
function signsBeside(signs, blocks, said) {
  const elements = blocks.flatMap(elementsOf);
  return signs.flatMap(({ element, sign }) => {
    if (!elements.some((outer) => holds(outer, element))) return [{ element, sign }];
    return hasWords(element.textContent) ? [] : [{ element, sign: said.length ? UNFINISHED : sign }];
  });
}
