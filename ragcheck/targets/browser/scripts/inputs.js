// Tells a chat's input from the boxes that search, subscribe, log in or post.

const SURE_INPUT = 4;

/** Whether typing a question into `field` could search, subscribe, log in or post. */
function isDecoy(field, fields) {
  if (
    field.matches(
      'input:not([type="text"])[type], [inputmode="search"], [enterkeyhint="search"], [role="searchbox"]',
    )
  )
    return true;
  const chain = ancestry(field, document.body);
  if (chain.some((outer) => outer.matches('search, nav, [role="search"], form[action*="search" i]')))
    return true;
  const words = `${wordsFor(field)} ${field.getAttribute("autocomplete") ?? ""}`;
  if (mentions(words, "neverChat")) return true;
  const invites = mentions(labelOf(field), "invitation");
  if (mentions(words, "otherField") && !(invites && logNear(field))) return true;
  const form = field.form ?? chain[1];
  if (form && fields.some((other) => other !== field && holds(form, other))) return true;
  const purposes = [
    ...chain.slice(1, 3).flatMap((outer) => [...namesOf(outer), outer.ariaLabel]),
    ...buttonsBeside(field).slice(0, 1).map(textOf),
  ].join(" ");
  return mentions(purposes, "neverChat") || (mentions(purposes, "otherField") && !logNear(field));
}

/** Whether a bot's greeting stands just above `field`. */
function followsGreeting(field) {
  const around = ancestry(field, document.documentElement).slice(0, 4).at(-1);
  const isAbove = ({ host }) =>
    boxOf(host).bottom <= boxOf(field).top && boxOf(field).top - boxOf(host).bottom < 600;
  const greets = ({ text }) => {
    const sentences = text
      .split(/[.!?]+/)
      .map(bare)
      .filter(Boolean);
    return sentences.length > 1 && sentences.every((sentence) => pattern("bot", "greeting").test(sentence));
  };
  return linesOf(around).some(
    (line) => greets(line) && isAbove(line) && !line.host.matches("h1, h2, h3, label"),
  );
}

/** How much `field` looks like a chat's input. Its wording alone is never enough: contact forms say "message" too. */
function scoreBySigns(field, frameIsChat) {
  const inChat = frameIsChat || ancestry(field, document.body).some((outer) => isNamed(outer, "chat"));
  const log = logNear(field);
  if (!inChat && !(log && isLog(log)) && announces(headingOver(field), "posting")) return 0;
  const prompts = mentions(labelOf(field), "chatPrompt");
  const sends = buttonsBeside(field).some((button) => mentions(wordsInside(button), "send"));
  const floats = ancestry(field).some((outer) => styleOf(outer).position === "fixed");
  const setting =
    (inChat ? 2 : 0) + (log ? (isLog(log) ? 3 : 2) : 0) ||
    (followsGreeting(field) || (floats && prompts && sends) ? 2 : 0);
  const wording =
    (prompts ? 2 : 0) + (isNamed(field, "composer") ? 1 : 0) + (sends ? 2 : 0) + (floats ? 1 : 0);
  return setting && wording ? setting + wording : Math.min(setting + wording, SURE_INPUT - 1);
}

function chatScore(field, frameIsChat) {
  const score = scoreBySigns(field, frameIsChat);
  return score < SURE_INPUT && isPlainChat(field) ? SURE_INPUT : score;
}
