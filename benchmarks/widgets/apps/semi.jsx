import { AIChatDialogue, AIChatInput } from "@douyinfe/semi-ui";
import React from "react";
import { createRoot } from "react-dom/client";
import { AVATAR, GREETING } from "./bot.js";
import { useTurns } from "./turns.js";

const ROLES = { user: { name: "User", avatar: AVATAR }, assistant: { name: "Assistant", avatar: AVATAR } };

function messagesOf({ question, reasoning, text, sources, error, done }, index) {
  const annotations = sources.map((source) => ({ title: source.title, detail: source.text, logo: AVATAR }));
  const content = [
    reasoning && {
      type: "reasoning",
      status: text ? "completed" : "in_progress",
      summary: [{ type: "summary_text", text: reasoning }],
    },
    text && { type: "message", content: [{ type: "output_text", text, annotations }] },
  ].filter(Boolean);
  return [
    { id: `q${index}`, role: "user", content: question },
    (text || !error) && { id: `a${index}`, role: "assistant", content, status: done ? "completed" : "in_progress" },
    error && { id: `e${index}`, role: "assistant", content: error, status: "failed" },
  ].filter(Boolean);
}

function App() {
  const { turns, send, busy } = useTurns();
  const chats = [{ id: "greeting", role: "assistant", content: GREETING }, ...turns.flatMap(messagesOf)];
  return (
    <div style={{ display: "flex", flexDirection: "column", height: "100%" }}>
      <AIChatDialogue style={{ flex: 1, overflow: "auto" }} chats={chats} roleConfig={ROLES} />
      <AIChatInput
        placeholder="输入内容或者上传内容"
        generating={busy}
        onMessageSend={({ inputContents }) => send(inputContents.map((content) => content.text).join(""))}
      />
    </div>
  );
}
createRoot(document.getElementById("root")).render(<App />);
