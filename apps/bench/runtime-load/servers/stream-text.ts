// The AI SDK's chat route.
import { createOpenAI } from "@ai-sdk/openai";
import { convertToModelMessages, streamText } from "ai";
import { MODEL } from "../workload.js";
import { connection, listen } from "./listen.js";

const model = createOpenAI(connection).responses(MODEL);

listen(async (request) => {
  const messages = await convertToModelMessages((await request.json()).messages);
  return streamText({ model, messages, maxRetries: 0 }).toUIMessageStreamResponse();
});
