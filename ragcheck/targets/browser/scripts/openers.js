// Finds what must be clicked on the way to a chat.

const LIKELY_OPENER = 3;
const CHAT_ICON = /[💬🗨🤖]/u;

function acceptsTerms(button) {
  if (!reads(textOf(button) || labelOf(button), "accept")) return false;
  const notices = ancestry(button, document.documentElement)
    .slice(1, 7)
    .filter((it) => textOf(it).length < 3000);
  return notices.some(
    (it) => (window !== top || !isPage(it)) && mentions(`${textOf(it)} ${wordsFor(it)}`, "consentTopic"),
  );
}

function isRuledOut(button, label) {
  // "top" rules out a back-to-top button, but is a part of many layout classes too.
  const names = namesOf(button).filter(
    (name) => !/\btop\b/.test(name) || /(to|go|scroll|page) top/.test(name),
  );
  const submits =
    button.form?.querySelector(FIELDS) && button.type === "submit" && !reads(textOf(button), "proceed");
  const sends = !hasWords(textOf(button)) && mentions(label, "send") && !floatsInCorner(button);
  return (
    Boolean(submits) ||
    sends ||
    mentions(label, "neverChat") ||
    mentions(`${label} ${names.join(" ")}`, "notOpener")
  );
}

/** Whether `link` stays on this site, or goes to another of its subdomains. */
function staysOnSite(link) {
  // "co.kr" is no site.
  const siteOf = (host) => /[^.]+(\.[a-z]{2,3}(?=\.[a-z]{2}$))?\.[a-z]+$/.exec(host)?.[0] ?? host;
  return siteOf(link.hostname) === siteOf(location.hostname);
}

/** A link counts only if it opens a chat in a new window. One to another site may lead to another's bot. */
function linkAsOpener(link) {
  const label = `${textOf(link)} ${labelOf(link)}`;
  const opensWindow =
    !/^(_self|_top|_parent|)$/.test(link.target) || /open\(/.test(link.getAttribute("onclick"));
  if (!opensWindow || !/^https?:$/.test(link.protocol) || isRuledOut(link, label)) return null;
  const inCorner = floatsInCorner(link);
  if (!staysOnSite(link) && (!inCorner || mentions(link.hostname, "notOpener"))) return null;
  const says = inCorner
    ? mentions(wordsInside(link), "chatItself") || mentions(label, "start") || CHAT_ICON.test(label)
    : textOf(link).length < 40 && (mentions(label, "chatItself") || mentions(label, "start"));
  return says
    ? { kind: "launcher", score: LIKELY_OPENER + (inCorner || mentions(label, "start") ? 1 : 0) }
    : null;
}

/** What clicking `button` is likely to do, and how likely. */
function asOpener(button, frameIsChat) {
  const text = textOf(button);
  if (text.length > 120 || !isEnabled(button)) return null;
  if (ancestry(button).some(isRealLink)) return isRealLink(button) ? linkAsOpener(button) : null;
  if (acceptsTerms(button)) return { kind: "consent", score: 10 };
  const label = `${text} ${labelOf(button)}`;
  const inCorner = floatsInCorner(button);
  const speaks = mentions(label, "launcher") && (inCorner || (text.length < 40 && !text.endsWith("?")));
  if (isRuledOut(button, label)) {
    // A toggle's label may name the wrong state, or both.
    const toggles =
      inCorner &&
      speaks &&
      /close|닫기|закры/i.test(label) &&
      (isNamed(button, "launcher") || /open|toggle/i.test(label));
    return toggles ? { kind: "launcher", score: LIKELY_OPENER } : null;
  }
  if (!inCorner && mentions(label, "start")) return { kind: "new_chat", score: inWidget(button) ? 7 : 4 };
  if (inWidget(button) && reads(text, "proceed")) return { kind: "new_chat", score: LIKELY_OPENER };
  const names = wordsInside(button);
  const named =
    pattern("names", "chat").test(names) &&
    (inCorner || isNamed(button, "launcher") || /open|start/.test(names));
  const inChat = frameIsChat || ancestry(button, document.body).some((outer) => isNamed(outer, "chat"));
  const score =
    (inCorner ? 3 : 0) + (speaks || CHAT_ICON.test(text) ? 3 : 0) + (named ? 3 : inChat && inCorner ? 2 : 0);
  return score >= LIKELY_OPENER ? { kind: "launcher", score } : null;
}
