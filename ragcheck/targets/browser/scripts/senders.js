// What the page shows of who wrote a line. From this, staff.py tells a person from the bot.

/** The name in a label such as "Mina · 10:32", if it can be one. */
function nameIn(line) {
  if (line.block || line.pieces.some((piece) => piece.kind && hasWords(piece.text))) return "";
  const parts = line.text.replace(CLOCK, "·").split(/\s*[·•|]\s*/);
  const name = parts.filter((part) => /\p{L}/u.test(part) && !isStatus(part)).join(" · ");
  return isLabelLike(name) &&
    !/:.|\d/.test(name) &&
    !["rating", "action", "progress"].some((list) => reads(name, list))
    ? name
    : "";
}

function avatarsIn(scene) {
  const isAvatarImage = (image) => {
    const { width, height } = boxOf(image);
    return width >= 14 && width <= 64 && Math.abs(width - height) < 3 && !image.closest(`p, a, ${BUTTONS}`);
  };
  return scene.rows.flatMap((row) => [...row.querySelectorAll("img")]).filter(isAvatarImage);
}

/** Of `labels`, the one that shares the smallest box with `line`: the last before it, or else the first. */
function labelFor(line, labels, scene) {
  for (const outer of scene.around(line.host)) {
    const near = labels.filter(({ host }) => holds(outer, host));
    const precedes = ({ host }) => host.compareDocumentPosition(line.host) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (near.length) return near.findLast(precedes) ?? near[0];
  }
}

/** A function that gives what is known of the sender of one of the reply's `lines`. */
function sendersAmong(lines, spoken, scene, echo) {
  const names = lines
    .filter((line) => !spoken.has(line.pieces))
    .map((line) => ({ host: line.host, name: nameIn(line) }))
    .filter(({ name }) => name.length > 1);
  const avatars = avatarsIn(scene).map((host) => ({ host, avatar: `${host.alt} ${host.src.slice(-80)}` }));
  const staff = selectAll(chat.selectors.staff);
  return (line) => {
    const chain = scene.around(line.host);
    const label = labelFor(line, names, scene);
    const name =
      (echo?.prefixed && SPEAKER_PREFIX.exec(line.text)?.[0].replace(/:\s+$/, "")) || label?.name || "";
    const look = label && `${lookOf(label.host)} `;
    const roles = ["person", "agent"].filter((role) => chain.some((outer) => isMarked(outer, role)));
    const isCentred = styleOf(line.host).textAlign === "center";
    return {
      name,
      nameFont: label ? `${fontSize(label.host)} ${styleOf(label.host).fontWeight}` : "",
      avatar: labelFor(line, avatars, scene)?.avatar ?? "",
      // The greeting had a name in this place, and another one.
      isNewName:
        Boolean(look) &&
        !chat.usual.text.includes(name) &&
        [...chat.labels].some((key) => key.startsWith(look)),
      roles: chain.some((outer) => hasMark(outer, "bot")) ? [...roles, "bot"] : roles,
      isSystem: isCentred || chain.some((outer) => isMarked(outer, "system")),
      isStaff: staff.some((element) => holds(element, line.host)),
    };
  };
}
