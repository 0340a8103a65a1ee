// The floor: it reads the provider package's stream to the end, and answers once, with the whole text.
import { createOpenAI } from "@ai-sdk/openai";
import { MODEL } from "../workload.js";
import { connection, listen } from "./listen.js";

const model = createOpenAI(connection).responses(MODEL);

listen(async (request) => {
  const { stream } = await model.doStream(await request.json());
  const reader = stream.getReader();
  let delta = "";
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (next.value.type === "text-delta") delta += next.value.delta;
  }
  return new Response(`data: ${JSON.stringify({ type: "whole", delta })}\n\n`);
});
