// Lists a frame's inputs and openers, for Python to choose from.

const describe = (element) => ({
  element: numberOf(element),
  label: (labelOf(element) || textOf(element) || element.name || element.localName).slice(0, 60),
});

/** What this frame offers. `frameWords` describe the iframe that holds it. */
function survey({ selectors, discover, frameWords }) {
  const found = { inputs: [], openers: [], fields: [] };
  if (!document.body || !innerWidth || !innerHeight) return found;
  const given = select(selectors.input);
  if (given && isEnabled(given))
    return { ...found, inputs: [{ ...describe(given), score: 100, given: true }] };
  for (const [kind, score] of [
    ["new_chat", 101],
    ["launcher", 100],
  ]) {
    const opener = select(selectors[kind]);
    if (opener) found.openers.push({ ...describe(opener), kind, score, given: true });
  }
  const frameIsChat = pattern("names", "chat").test(frameWords) || mentions(frameWords, "launcher");
  const fields = textFields();
  for (const field of fields) {
    const score = isDecoy(field, fields) ? 0 : chatScore(field, frameIsChat);
    if (discover.includes("input") && score >= SURE_INPUT && isEnabled(field))
      found.inputs.push({ ...describe(field), score, plain: scoreBySigns(field, frameIsChat) < score });
    else if (field.type !== "password") found.fields.push({ ...describe(field), score });
  }
  for (const button of descendants(document.body).filter(isClickable)) {
    const opener = asOpener(button, frameIsChat);
    if (opener && discover.includes(opener.kind) && isShown(button))
      found.openers.push({ ...describe(button), ...opener });
  }
  return { ...found, timer: hasTimerSet(), astir: isAstir() };
}

/** What a person might name as the launcher, though ragcheck would not click it unasked. */
function likelyLaunchers() {
  const scoreOf = (button) => {
    const words = wordsInside(button);
    if (isRuledOut(button, `${textOf(button)} ${labelOf(button)}`) || acceptsTerms(button)) return 0;
    const floats = ancestry(button).some((outer) => styleOf(outer).position === "fixed");
    const speaks = mentions(words, "chatItself") ? 4 : mentions(words, "launcher") ? 3 : 0;
    return speaks + (ancestry(button).some(isRealLink) ? 0 : floats ? 2 : 1);
  };
  return descendants(document.body)
    .filter((button) => isClickable(button) && textOf(button).length < 60 && isShown(button))
    .map((button) => ({ ...describe(button), score: scoreOf(button) }))
    .filter(({ score }) => score);
}
