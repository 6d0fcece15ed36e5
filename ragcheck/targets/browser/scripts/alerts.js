// What the page marks as an "error", a "warning" or just an "alert": a line of the reply, or a toast outside it.

const TOASTS =
  '[role="alert"], [role="alertdialog"], [class*="toast" i], [class*="snackbar" i], [class*="error" i], [class*="danger" i], [data-sonner-toast]';

function levelOf(elements) {
  const has = (...lists) => elements.some((element) => isMarked(element, ...lists));
  if (has("callout") && !has("error")) return "";
  return has("error", "danger") ? "error" : has("warning") ? "warning" : has("alert") ? "alert" : "";
}

/** `line`, or its two halves if a sentence that is marked as an error was added to its end. */
function splitAtError(line) {
  const { host } = line.pieces.findLast((piece) => hasWords(piece.text)) ?? line;
  const at = line.pieces.findIndex((piece) => holds(host, piece.host));
  const halves = [line.pieces.slice(0, at), line.pieces.slice(at)];
  if (!halves[0].some((piece) => hasWords(piece.text)) || !isMarked(host, "error", "alert")) return [line];
  const added = lineOf(halves[1], "");
  return /^\P{Ll}.* /u.test(added.text) && endsSentence(added.text)
    ? [lineOf(halves[0], line.marker), added]
    : [line];
}

/** How the page marks `line`, unless that is only a callout in a message that says more. */
function alertOn(line, said, scene, list) {
  if (!levelOf(scene.around(line.host))) return "";
  const words = line.pieces.filter((piece) => hasWords(piece.text) && !piece.kind && !piece.aside);
  const chain = scene.around(line.host).filter((outer) => words.every((piece) => holds(outer, piece.host)));
  const level = levelOf(chain);
  if (!level) return "";
  const box = chain.findLast((outer) => isMarked(outer, "error", "danger", "warning", "alert"));
  const isLikeEcho =
    chat.echo &&
    ancestry(chat.echo.host, list).some(
      (outer) => shapeOf(outer) === shapeOf(box) && outer.role === box.role && levelOf([outer]),
    );
  if (isLikeEcho) return "";
  const others = said.filter((other) => !holds(box, other.host));
  if (level === "warning") return others.length ? "" : level;
  const message = scene.around(parentOf(box)).find(isPainted) ?? scene.around(box).at(-1);
  const beside = others.filter((other) => holds(message, other.host));
  if (!beside.length) return level;
  const isLast = beside.every(
    (other) => other.host.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const isFailure = chain.some((outer) => isMarked(outer, "error"));
  return isLast && (isFailure || !endsSentence(beside.at(-1).said)) ? level : "";
}

const shownToasts = () =>
  queryAll(TOASTS).filter((element) => element.textContent.trim() && isShown(element));

/** The errors and warnings that came up outside the reply. The page around the chat has alerts of its own. */
function newToasts(panel, scene) {
  const isNew = (element) => chat.oldToasts.get(element) !== element.textContent;
  const inMessages = (element) =>
    scene.drawn.has(element) || holds(element, chat.input) || (chat.echo && holds(element, chat.echo.host));
  const toasts = shownToasts().filter((element) => isNew(element) && !inMessages(element));
  if (!toasts.length) return [];
  const old = new Set(chat.before.map((line) => line.text));
  return toasts
    .filter((element) => !toasts.some((outer) => outer !== element && holds(outer, element)))
    .map((element) => {
      const parts = [element, ...descendants(element)];
      const inChat = holds(panel, element);
      const isSure = inChat || parts.some((part) => hasMark(part, "error", "danger"));
      const level = levelOf(parts);
      const lines = linesOf(element).filter((line) => !old.has(line.text));
      return {
        text: lines
          .map((line) => spokenText(line))
          .filter((text) => hasWords(text) && !isProgress(text) && !isStatus(text))
          .join("\n"),
        level: level && (isSure ? level : "warning"),
        inChat,
      };
    })
    .filter(({ text, level }) => text && level);
}
