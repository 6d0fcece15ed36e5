import "@patternfly/react-core/dist/styles/base.css";
import Chatbot from "@patternfly/chatbot/dist/dynamic/Chatbot";
import ChatbotContent from "@patternfly/chatbot/dist/dynamic/ChatbotContent";
import ChatbotFooter, { ChatbotFootnote } from "@patternfly/chatbot/dist/dynamic/ChatbotFooter";
import ChatbotToggle from "@patternfly/chatbot/dist/dynamic/ChatbotToggle";
import ChatbotWelcomePrompt from "@patternfly/chatbot/dist/dynamic/ChatbotWelcomePrompt";
import Message from "@patternfly/chatbot/dist/dynamic/Message";
import MessageBar from "@patternfly/chatbot/dist/dynamic/MessageBar";
import MessageBox from "@patternfly/chatbot/dist/dynamic/MessageBox";
import "@patternfly/chatbot/dist/css/main.css";
import React, { useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { AVATAR } from "./bot.js";
import { useTurns } from "./turns.js";

const ACTIONS = Object.fromEntries(["positive", "negative", "copy"].map((name) => [name, { onClick() {} }]));

function Turn({ question, time, reasoning, text, sources, error, done }) {
  const bot = { role: "bot", name: "Bot", avatar: AVATAR, timestamp: time };
  const cards = sources.map((source) => ({ title: source.title, body: source.text, link: "#" }));
  return (
    <>
      <Message role="user" name="User" avatar={AVATAR} timestamp={time} content={question} />
      {(text || !error) && (
        <Message
          {...bot}
          content={text}
          isLoading={!text && !reasoning}
          deepThinking={reasoning ? { toggleContent: "Show thinking", body: reasoning } : undefined}
          sources={cards.length ? { sources: cards } : undefined}
          actions={done ? ACTIONS : undefined}
        />
      )}
      {error && <Message {...bot} error={{ title: error }} />}
    </>
  );
}

function App() {
  const { turns, send, busy } = useTurns();
  const [visible, setVisible] = useState(false);
  const bottom = useRef();
  useEffect(() => void bottom.current?.scrollIntoView(), [turns]);
  const last = turns.at(-1);
  const announcement =
    last &&
    (busy ? `Message from User: ${last.question}. Message from Bot is loading.` : `Message from Bot: ${last.text}`);
  return (
    <>
      <ChatbotToggle tooltipLabel="Chatbot" isChatbotVisible={visible} onToggleChatbot={() => setVisible(!visible)} />
      <Chatbot isVisible={visible}>
        <ChatbotContent>
          <MessageBox announcement={announcement}>
            <ChatbotWelcomePrompt title="Hello!" description="How can I help you today?" />
            {turns.map((turn, index) => (
              <Turn key={index} {...turn} />
            ))}
            <div ref={bottom} />
          </MessageBox>
        </ChatbotContent>
        <ChatbotFooter>
          <MessageBar onSendMessage={send} isSendButtonDisabled={busy} />
          <ChatbotFootnote label="ChatBot uses AI. Check for mistakes." />
        </ChatbotFooter>
      </Chatbot>
    </>
  );
}
createRoot(document.getElementById("root")).render(<App />);
