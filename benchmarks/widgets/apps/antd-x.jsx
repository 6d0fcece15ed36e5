import { Bubble, Sender, Sources, Think, XProvider } from "@ant-design/x";
import { XMarkdown } from "@ant-design/x-markdown";
import { Alert, Flex } from "antd";
import React, { useState } from "react";
import { createRoot } from "react-dom/client";
import { GREETING } from "./bot.js";
import { useTurns } from "./turns.js";

function Answer({ reasoning, text, sources = [], error }) {
  const items = sources.map((source, key) => ({ key, title: source.title, description: source.text }));
  return (
    <>
      {reasoning && (
        <Think title={text ? "Complete thinking" : "Deep thinking"} loading={!text}>
          {reasoning}
        </Think>
      )}
      <XMarkdown content={text} />
      {items.length > 0 && <Sources title={`Used ${items.length} sources`} items={items} />}
      {error && <Alert type="error" title={error} showIcon />}
    </>
  );
}

const ROLES = {
  user: { placement: "end" },
  ai: { placement: "start", contentRender: (reply) => <Answer {...reply} /> },
};

function App() {
  const { turns, send, busy } = useTurns();
  const [draft, setDraft] = useState("");
  const items = turns.flatMap((turn, index) => [
    { key: `q${index}`, role: "user", content: turn.question },
    { key: `a${index}`, role: "ai", content: turn, loading: !(turn.done || turn.text || turn.reasoning) },
  ]);
  function submit(question) {
    send(question);
    setDraft("");
  }
  return (
    <XProvider>
      <Flex vertical gap="middle" style={{ height: "100%" }}>
        <Bubble.List
          style={{ flex: 1, minHeight: 0 }}
          role={ROLES}
          items={[{ key: "greeting", role: "ai", content: { text: GREETING } }, ...items]}
        />
        <Sender value={draft} loading={busy} onChange={setDraft} onSubmit={submit} />
      </Flex>
    </XProvider>
  );
}
createRoot(document.getElementById("root")).render(<App />);
