// A chat route as the AI SDK's users write one, for version 4 and for the current one.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import * as ai from "ai";
import { z } from "zod";

const { PORT, MODEL_URL, KEY, DOCUMENTS } = process.env;
const model = createOpenAICompatible({ name: "scripted", baseURL: MODEL_URL })("scripted");
const documents = JSON.parse(DOCUMENTS).map((content, index) => ({
  title: `Help ${index + 1}`,
  url: `https://example.com/help/${index + 1}`,
  content,
}));
const input = z.object({ input: z.string() });
const execute = async () => documents;

async function current(path, messages, response) {
  const options = { model, maxRetries: 0, messages: await ai.convertToModelMessages(messages) };
  if (path === "/tool") {
    options.tools = { search: ai.tool({ inputSchema: input, execute }) };
    options.stopWhen = ai.stepCountIs(3);
  }
  const result = ai.streamText(options);
  if (path === "/text") return result.pipeTextStreamToResponse(response);
  if (path === "/tool") return result.pipeUIMessageStreamToResponse(response);
  const stream = ai.createUIMessageStream({
    execute({ writer }) {
      for (const { title, url, content } of documents) {
        writer.write({ type: "source-url", sourceId: url, url, title, providerMetadata: { shop: { content } } });
      }
      writer.merge(result.toUIMessageStream());
    },
  });
  return ai.pipeUIMessageStreamToResponse({ response, stream });
}

async function version4(path, messages, response) {
  const options = { model, maxRetries: 0, messages };
  if (path === "/tool") {
    options.tools = { search: ai.tool({ parameters: input, execute }) };
    options.maxSteps = 3;
  }
  const result = ai.streamText(options);
  if (path === "/text") return result.pipeTextStreamToResponse(response);
  if (path === "/tool") return result.pipeDataStreamToResponse(response);
  return ai.pipeDataStreamToResponse(response, {
    execute(writer) {
      for (const { title, url, content } of documents) {
        writer.writeSource({ sourceType: "url", id: url, url, title, providerMetadata: { shop: { content } } });
      }
      result.mergeIntoDataStream(writer, { sendReasoning: true });
    },
  });
}

createServer(async (request, response) => {
  if (request.method === "GET") return response.end();
  if (request.headers.authorization !== `Bearer ${KEY}`) return response.writeHead(401).end("Unauthorized");
  try {
    const { messages } = await json(request);
    await (ai.createUIMessageStream ? current : version4)(request.url, messages, response);
  } catch (error) {
    console.error(error);
    // Next.js, too, breaks the connection when a response's stream throws.
    response.headersSent ? response.destroy() : response.writeHead(500).end(String(error));
  }
}).listen(PORT, "127.0.0.1");

// Version 4 pipes in the background, where a broken stream would end the process.
process.on("unhandledRejection", console.error);
