import { ChatContainer } from "@carbon/ai-chat";
import React from "react";
import { createRoot } from "react-dom/client";
import { GREETING, follow } from "./bot.js";

const textItem = (text) => ({ response_type: "text", text, streaming_metadata: { id: "1", cancellable: true } });

function finalItems({ text, sources, error }) {
  const citations = sources.map((source) => ({ ...source, ranges: [{ start: 0, end: text.length }] }));
  const cited = sources.length ? { response_type: "conversational_search", citations } : {};
  return [text && { ...textItem(text), ...cited }, error && { response_type: "inline_error", text: error }].filter(
    Boolean,
  );
}

async function customSendMessage({ input }, _options, { messaging }) {
  if (!input.text) return messaging.addMessage({ output: { generic: [{ response_type: "text", text: GREETING }] } });
  const id = crypto.randomUUID();
  let drawn = 0;
  await follow(input.text, (reply) => {
    const message_options = reply.reasoning ? { reasoning: { content: reply.reasoning } } : {};
    if (reply.done) {
      messaging.addMessageChunk({ final_response: { id, output: { generic: finalItems(reply) }, message_options } });
    } else if (reply.text || reply.reasoning) {
      messaging.addMessageChunk({
        partial_item: textItem(reply.text.slice(drawn)),
        partial_response: { message_options },
        streaming_metadata: { response_id: id },
      });
      drawn = reply.text.length;
    }
  });
}
createRoot(document.getElementById("root")).render(<ChatContainer messaging={{ customSendMessage }} />);
