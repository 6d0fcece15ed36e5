// Tells what the bot said from what the widget draws around it: names, times, avatars and buttons.

const CLOCK = /(?:(?:오전|오후|午前|午後)\s*)?(\d{1,2})[:.](\d\d)(?::\d\d)?(?:\s*[ap]\.?m\b\.?)?/i;
const MARKUP = "code, pre, kbd, mark, a, table, blockquote";
const SPEAKER_PREFIX = /^[^\s:]{1,20}(?: [^\s:]{1,20})?:\s+/;

const fontSize = (element) => parseFloat(styleOf(element).fontSize);
const lookOf = (element) => {
  const { fontSize, fontWeight, color } = styleOf(element);
  return `${shapeOf(element)} ${fontSize} ${fontWeight} ${color}`;
};
const endsSentence = (text) =>
  /[.!?。！？]\P{L}{0,4}$|(니다|[어아해세예에네까]요)$/u.test(text) && !CLOCK.test(text.slice(-12));
const isLabelLike = (text) => text.length <= LONGEST_LABEL && !endsSentence(text) && !/\s.+\s.+:$/.test(text);

/** Whether `text` is a short stamp with the present time, such as "Bot · 10:32". "09:00" can be an answer. */
function isTimeStamp(text) {
  const match = text.length <= 40 && CLOCK.exec(text);
  if (!match || endsSentence(text) || text.replace(CLOCK, "").split(/\s+/).filter(hasWords).length > 3)
    return false;
  const now = new Date();
  const minutesAgo =
    (now.getHours() * 60 + now.getMinutes() - (match[1] * 60 + Number(match[2])) + 1440) % 720;
  return minutesAgo <= 2;
}

const isStatus = (text) =>
  isTimeStamp(text) || text.split(/\s*[·•|]\s*/).some((part) => reads(part, "status"));

/** The text of a line without its buttons and labels. What the echo itself is wrapped in proves nothing. */
function spokenText(line, echo) {
  const wrapping = echo?.pieces.find((piece) => piece.host === echo.host) ?? {};
  const isControl = (piece) => piece.kind && piece.kind !== wrapping.kind;
  const wraps = (aside) => wrapping.aside && shapeOf(aside) === shapeOf(wrapping.aside);
  const isStamp = (piece) =>
    piece.host !== line.host && !piece.host.matches("b, strong, em, code") && isTimeStamp(piece.text.trim());
  const pieces = line.pieces.filter((piece) => !(piece.aside && !wraps(piece.aside)) && !isStamp(piece));
  const inSentence = line.marker || pieces.some((piece) => !isControl(piece) && hasWords(piece.text));
  const isLink = (piece) =>
    inSentence &&
    !isPainted(piece.control) &&
    !reads(piece.text, "action") &&
    hasWords(piece.control.textContent);
  const kept = pieces.filter((piece) => !isControl(piece) || isLink(piece));
  return squeeze(kept.map((piece) => (piece.address ? ` (${piece.address})` : piece.text)).join(""));
}

/** The painted box around a line, if the widget draws one inside `list`. */
function bubbleOf(line, list) {
  return ancestry(line.host, list).find(
    (outer) => isPainted(outer) && !outer.matches(`${MARKUP}, :is(${MARKUP}) *`),
  );
}

function rowOfEcho(echo, list) {
  const tallest = boxOf(bubbleOf(echo, list) ?? echo.host).height + 48;
  return ancestry(echo.host, list).findLast(
    (outer) => bornAt(outer) > chat.askedAt && boxOf(outer).height <= tallest && boxOf(outer).height > 0,
  );
}

/** The looks of the name, time and avatar in the echo's own row. The bot's rows are likely to share them. */
function looksBeside(echo, lines, list) {
  const row = rowOfEcho(echo, list);
  const others = row ? lines.filter((line) => line.host !== echo.host && holds(row, line.host)) : [];
  return new Set(others.map((line) => lookOf(line.host)).filter((look) => look !== lookOf(echo.host)));
}

/** Names, avatars and times recur, so what the chat showed before the question is known by this key. */
const labelKey = (line) => `${lookOf(line.host)} ${line.text.replace(CLOCK, "0:00")}`;

/** A square of a set size with an initial or an emoji. A bubble around "OK" is only as large as its text. */
function isAvatar({ said, bubble, host }) {
  const frame = bubble ?? host;
  const { width, height } = boxOf(frame);
  return (
    [...said].length <= 3 &&
    width < 64 &&
    Math.abs(width - height) < 3 &&
    frame.computedStyleMap().get("width").unit === "px"
  );
}

/** Whether a line is marked up as part of a document, which furniture seldom is. */
function isContent({ marker, host, pieces }) {
  return (
    Boolean(marker) ||
    host.matches(":is(td, th, pre, code), :is(td, th, pre) *") ||
    pieces.some((piece) => piece.host.closest("a[href]"))
  );
}

const inParagraph = ({ host }) => host.matches(":is(p, h1, h2, h3, h4, h5, h6, blockquote), p *");

function withoutSpeaker(spoken) {
  const startsRow = (line, index) =>
    line.pieces.find((piece) => piece.text.trim()).host !== line.host || index === 0;
  return spoken.map((line, index) =>
    startsRow(line, index) ? { ...line, said: line.said.replace(SPEAKER_PREFIX, "") } : line,
  );
}

/** A bare time next to a message is that message's time, whatever the clock says. */
function withoutClocks(spoken) {
  const isClock = (line) =>
    !hasWords(line.said.replace(CLOCK, "")) &&
    CLOCK.test(line.said) &&
    !isContent(line) &&
    !inParagraph(line);
  const dates = (line, index) =>
    spoken.some(
      (other, at) =>
        other.row === line.row &&
        other.look !== line.look &&
        !holds(other.host, line.host) &&
        (at < index || !isClock(other)),
    );
  return spoken.filter(
    (line, index) => !(isClock(line) && line.host.textContent.trim().length < 16 && dates(line, index)),
  );
}

/**
 * The lines among `candidates` that the bot said, each with its `said` text, its `bubble` and its `row`.
 * `lines` are all that the chat shows, `labels` what it showed before the first question, and `trusted`
 * candidates were chosen by the user's selector.
 */
function withoutFurniture(candidates, { echo, lines, list, input, labels, trusted }) {
  const described = candidates.map((line) => ({
    ...line,
    said: spokenText(line, echo),
    look: lookOf(line.host),
    bubble: bubbleOf(line, list),
    row: ancestry(line.host, list).findLast((outer) => !echo || !holds(outer, echo.host)),
  }));
  const spoken = (echo?.prefixed ? withoutSpeaker(described) : described).filter(
    (line) => line.said && !reads(line.said, "rating"),
  );
  if (trusted) return spoken;

  const sentences = spoken.filter((line) => !isLabelLike(line.said));
  const usualSize = Math.min(fontSize(input), echo ? fontSize(echo.host) : Infinity);
  const isSmall = ({ host }) => fontSize(host) < Math.min(usualSize * 0.9, 14);
  const echoLooks = echo ? looksBeside(echo, lines, list) : new Set();
  const echoBubble = echo && bubbleOf(echo, list);
  const hasBubbles = spoken.some((line) => line.bubble && !isAvatar(line));
  const hasBody = spoken.some((line) => !isSmall(line) && !isAvatar(line) && !labels.has(labelKey(line)));

  const isFootnote = (line) => {
    const recurs =
      labels.has(labelKey(line)) &&
      spoken.some((other) => other.look !== line.look && !labels.has(labelKey(other)));
    const inText = inParagraph(line) && (line.bubble || !hasBubbles);
    return recurs || (isSmall(line) && hasBody && !inText && !isContent(line));
  };
  const isLabel = (line, index) => {
    const { said, host, bubble, look } = line;
    const besideEcho = bubble && bubble === echoBubble && boxOf(bubble).height < boxOf(echo.host).height + 60;
    if (isAvatar(line) || besideEcho || labels.has(labelKey(line))) return true;
    if (isContent(line)) return false;
    const likeSentence = sentences.some(
      (other) => other.look === look && Boolean(other.bubble) === Boolean(bubble) && !isFootnote(other),
    );
    const continuesText = spoken.some(
      (other) => other !== line && other.host !== host && holds(other.host, host),
    );
    if (likeSentence || continuesText) return isTimeStamp(said);
    if (isSmall(line) || isStatus(said) || echoLooks.has(look)) return true;
    const words = said.split(" ").length;
    if (!bubble && hasBubbles && words <= 4) return true;
    const next = spoken[index + 1];
    const heads =
      next &&
      next.row === line.row &&
      next.look !== look &&
      words <= 3 &&
      !/[\d:]/.test(said) &&
      !inParagraph(line);
    return Boolean(heads) && (!hasWords(said) || Number(styleOf(host).fontWeight) >= 600);
  };
  return withoutClocks(
    spoken.filter((line, index) => !(isLabelLike(line.said) ? isLabel(line, index) : isFootnote(line))),
  );
}
