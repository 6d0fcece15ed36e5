// Finds the question's echo, and the new lines that come after it.

const keyOf = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "") || squeeze(text);

/** Whether `text` is the question as a widget may redraw it: cut short, masked, or with a name or a time. */
function resemblesQuestion(text) {
  const [key, question] = [keyOf(text), keyOf(chat.question)];
  if (/(…|\.\.\.)$/.test(text) && key.length >= 10 && question.startsWith(key)) return true;
  if (/[*•]{3}/.test(text) && key.length >= 6 && key.slice(0, 6) === question.slice(0, 6)) return true;
  const at = text.indexOf(squeeze(chat.question));
  if (at < 0) return false;
  const [lead, tail] = [text.slice(0, at).trim(), text.slice(at + squeeze(chat.question).length).trim()];
  const names = !hasWords(lead) || reads(lead, "speaker") || /^\S+:$/.test(lead) || isTimeStamp(lead);
  return names && (!hasWords(tail) || isStatus(tail));
}

/** The first new line, or run of lines, that repeats the question in the input's column. */
function findEcho(lines, input) {
  const question = keyOf(chat.question);
  const found = [];
  lines.forEach((line, first) => {
    const plain = squeeze(
      line.pieces
        .filter((piece) => !piece.aside && piece.kind !== "button")
        .map((piece) => piece.text)
        .join(""),
    );
    let [last, key] = [first, keyOf(line.text)];
    while (key !== question && question.startsWith(key) && lines[last + 1])
      key += hasWords(lines[++last].text) ? keyOf(lines[last].text) : "";
    const whole = key === question || keyOf(line.marker + line.text) === question;
    if (whole || keyOf(plain) === question || resemblesQuestion(line.text)) {
      found.push({
        ...line,
        last: key === question ? lines[last] : line,
        prefixed: !whole && SPEAKER_PREFIX.test(plain) && keyOf(plain) !== question,
      });
    }
  });
  if (!input.isConnected) return found[0];
  const depth = (echo) => ancestry(commonAncestor(echo.host, input)).length;
  const listed = (echo) =>
    ancestry(echo.host, commonAncestor(echo.host, input)).some((outer) => isLog(outer) || scrolls(outer));
  const pressable = (echo) => echo.pieces.every((piece) => piece.kind === "button" || !piece.text.trim());
  const rank = (echo) => (pressable(echo) ? 0 : 1000) + (listed(echo) ? 100 : 0) + depth(echo);
  return found.sort((one, other) => rank(other) - rank(one))[0];
}

function listAround(echo, panel) {
  const roomy = (outer) => scrolls(outer) && outer.clientHeight > boxOf(echo.host).height + 100;
  return (
    ancestry(echo.host, panel).find(
      (outer) => outer.matches('[role="log"], [role="feed"]') || roomy(outer),
    ) ?? panel
  );
}

/** Without an echo to start from, the reply is what is new above the input, in its column. */
function aboveInput(lines, input) {
  if (!input.isConnected) return [];
  const box = boxOf(commonAncestor(input, sendButtonFor(input) ?? parentOf(input)));
  const rewritten = new Set(chat.before.map((line) => line.host));
  return lines.filter((line) => {
    const other = boxOf(line.host);
    return (
      other.left < box.right &&
      other.right > box.left &&
      other.top < boxOf(input).top &&
      !rewritten.has(line.host)
    );
  });
}

/** In a list with the newest message at the top: the new lines above the echo, the oldest message first. */
function replyAbove(echo, { lines, fresh, list }) {
  const listed = lines.filter((line) => holds(list, line.host));
  const at = listed.findIndex((line) => line.pieces === echo.pieces);
  const [isFresh, echoedAt] = [new Set(fresh), bornAt(echo.host)];
  const row = rowOfEcho(echo, list);
  const isOwn = (line) =>
    row && holds(row, line.host) && bornAt(line.host) <= echoedAt && isLabelLike(line.text);
  const isMessage = (line) =>
    !isOwn(line) && !isStatus(line.text) && !isProgress(line.text) && spokenText(line);
  const below = listed.slice(listed.indexOf(echo.last) + 1);
  if (at < 1 || below.some((line) => isFresh.has(line) && isMessage(line))) return null;

  const start =
    listed.findLastIndex((line, index) => index < at && !isFresh.has(line) && isMessage(line)) + 1;
  const above = listed.slice(start, at).filter((line) => isFresh.has(line) && !isOwn(line));
  // A widget may redraw its greeting, which is then new but no reply.
  const count = (all, text) => all.filter((line) => line.text === text).length;
  const isRedrawn = ({ text }) => count(lines, text) <= count(chat.before, text);
  const newest = above.findLast((line) => isMessage(line) && !isRedrawn(line));
  if (!newest) return null;
  const holder = commonAncestor(newest.host, echo.host);
  const olderBelow = !start && below.some((line) => holds(holder, line.host) && isMessage(line));
  if (bornAt(newest.host) <= echoedAt && !olderBelow) return null;
  const messages = Map.groupBy(
    above.filter((line) => holds(holder, line.host)),
    (line) => ancestry(line.host, holder).at(-1),
  );
  return [...messages.values()].reverse().flat();
}

/** The start of a reply that the widget drew before it drew the question. */
function replyBefore(echo, fresh, list) {
  const before = fresh.slice(
    0,
    fresh.findIndex((line) => line.pieces === echo.pieces),
  );
  const start = before.findIndex((line) => chat.early.has(line.host));
  if (start < 0) return [];
  const row = rowOfEcho(echo, list);
  return before.slice(start).filter((line) => !(row && holds(row, line.host)));
}

/** A reply may repeat a message that has left the page, and then looks like that message redrawn. */
function repeatsAfter(echo, lines, input) {
  const isInList = ({ host }) => !holds(commonAncestor(host, echo.host), input);
  const isAsLarge = ({ host }) => fontSize(host) >= fontSize(echo.host) * 0.9;
  return lines
    .slice(lines.indexOf(echo.last) + 1)
    .filter((line) => bornAt(line.host) > bornAt(echo.host) && isInList(line) && isAsLarge(line));
}

/** Where the chat stands: its `panel`, the `list` of messages in it, the `echo`, and the new lines `after` that. */
function locate(input) {
  const scan = (root) => {
    const lines = linesOf(root);
    const fresh = newLines(lines, chat.before);
    const echo = findEcho(fresh, input);
    const all = new Set([...fresh, ...(echo ? repeatsAfter(echo, lines, input) : [])]);
    return { root, lines, fresh: lines.filter((line) => all.has(line)), echo };
  };
  const known = chat.panel?.isConnected && (!input.isConnected || holds(chat.panel, input));
  const near = scan(known ? chat.panel : panelOf(input));
  const wider = near.echo || near.root === document.body ? near : scan(document.body);
  const { root, lines, fresh, echo } = wider.echo ? wider : near;
  if (echo) {
    const panel = (chat.panel = input.isConnected ? commonAncestor(echo.host, input) : root);
    const list = listAround(echo, panel);
    const next = fresh.indexOf(echo.last) + 1;
    const above = replyAbove(echo, { lines, fresh, list });
    const after = above ?? [...replyBefore(echo, fresh, list), ...fresh.slice(next)];
    const inOrder = above ? [...fresh.filter((line) => !above.includes(line)), ...above] : fresh;
    return { lines, fresh: inOrder, echo, panel, list, after };
  }
  const log = input.isConnected && logNear(input);
  return { lines, fresh, panel: root, list: log || root, after: log ? fresh : aboveInput(fresh, input) };
}
