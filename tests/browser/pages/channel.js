// A stand-in for Channel.io's messenger, shaped as docs/channelio.md describes it.

const testId = (name) => (has("changed") ? "" : `data-ch-testid="${name}"`);
const styled = (name) => (has("changed") ? "sc-1f2e3d" : `${name}-ch-front__sc-1a2b3c-0`);
let nodes = 0;

function asNodes(text) {
  const node = (line) => `<div id="${has("changed") ? "n" : "node-"}${nodes++}">${escaped(line)}</div>`;
  return text
    .split("\n")
    .map((line) => (line.startsWith("- ") ? `<ul><li>${node(line.slice(2))}</li></ul>` : node(line)))
    .join("");
}

const botRow = (text, name = "ALF") =>
  html(`<div class="${styled("DeskMessagestyled__Wrapper")}">
  <div style="font-size: 12px"><b>${name}</b> 오후 3:24</div><div style="background: #eee; padding: 8px">${asNodes(text)}</div></div>`);

function pressed(parent, markup) {
  const element = parent.appendChild(html(markup));
  return new Promise((resolve) => {
    [...element.querySelectorAll("button")].at(-1).onclick = (event) => {
      event.preventDefault();
      element.remove();
      resolve(element);
    };
  });
}

async function messenger(body) {
  await pressed(
    body,
    `<div ${testId("lounge")}>${asNodes("무엇이든 물어보세요")}<button>문의하기</button></div>`,
  );
  const chat = body.appendChild(
    html(`<div ${testId("user-chat")} style="width: 360px">
    <section role="log" style="height: 440px; overflow-y: auto"><div></div><div class="${styled("MessageStreamstyled__Typing")}"></div></section>
    <div><textarea ${testId("messenger-footer-text-area")} placeholder="메시지를 입력해 주세요"></textarea>
    <button ${testId("messenger-footer-send-button")}>↑</button></div></div>`),
  );
  const [log, typing] = chat.querySelector("section").children;
  const input = chat.querySelector("textarea");
  let [ready, texts, row] = [false, [], null];
  const ask = connect(
    (bubble, text) => {
      if (!has("endless")) typing.replaceChildren();
      log.querySelector("[data-passing]")?.remove();
      const next = botRow((texts[bubble] = (texts[bubble] ?? "") + text), bubble ? flags.person : undefined);
      texts[bubble] === text ? log.append(next) : row.replaceWith(next);
      row = next;
    },
    () => {},
  );
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (!ready) return report({ early: input.value });
    const wrapper = has("alike") ? "DeskMessagestyled__Wrapper" : "UserMessagestyled__Wrapper";
    log.append(
      html(
        `<div class="${styled(wrapper)}"><div style="background: #cdf; padding: 8px">${asNodes(input.value)}</div></div>`,
      ),
    );
    if (has("progress")) log.appendChild(botRow("관련 문서를 찾는 중...")).dataset.passing = "";
    else if (!has("silent"))
      typing.innerHTML = '<span style="display: block; width: 30px; height: 8px; background: gray"></span>';
    if (has("staff")) chat.append(html('<p class="waiting">대기 1번째</p>'));
    texts = [];
    ask(input.value);
    input.value = "";
  };
  if (!has("no-greeting"))
    sleep(flags.greet ?? 0).then(() =>
      log.append(botRow("안녕하세요, 모아 고객센터입니다.\n\n무엇을 도와드릴까요?")),
    );
  if (has("workflow")) {
    await pressed(log, "<div><button>기타</button><button>💬 질문하기</button></div>");
    const form = await pressed(
      log,
      '<form><input placeholder="이름"><input placeholder="휴대폰 번호"><button>제출</button></form>',
    );
    report({ form: [...form.querySelectorAll("input")].map((field) => field.value) });
  }
  ready = true;
}

function embed() {
  const entry = document.body.appendChild(html('<div id="ch-plugin-entry"><div></div></div>'));
  const launcher = entry.firstChild
    .attachShadow({ mode: "open" })
    .appendChild(
      html(
        `<button ${testId("launcher")} style="position: fixed; right: 24px; bottom: 24px; width: 56px; height: 56px"></button>`,
      ),
    );
  const frame = document.body.appendChild(
    html(`<iframe id="ch-plugin-script-iframe"
    style="position: fixed; right: 24px; bottom: 90px; width: 390px; height: 560px; visibility: hidden"></iframe>`),
  );
  document.body.append(html(`<p><a href="/elsewhere">문의하기</a> <input placeholder="검색"></p>`));
  launcher.onclick = () => (frame.style.visibility = frame.style.visibility ? "" : "hidden");
  frame.contentDocument.write("<!doctype html><body></body>");
  frame.contentDocument.close();
  messenger(frame.contentDocument.body);
}

has("embedded") ? embed() : messenger(document.body);
