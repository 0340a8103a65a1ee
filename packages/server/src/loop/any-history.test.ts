import fc from "fast-check";
import { expect, test } from "vitest";
import { chats } from "#support/data/histories";
import { modelOn, transports } from "#support/provider/models";
import { drive, imageTool, roundTrip, screenshotTool, simpleTool } from "#support/runtime/loop";
import { createMockProvider } from "../testing/mock/create-mock-provider.js";

const tools = { look: imageTool(), snap: screenshotTool(), fail: simpleTool(() => Promise.reject(new Error(""))) };
const limits = { imageBytes: 20_000, requestFiles: 4 };

function editHistory(before, { added, cutAt, removeAt }, newId) {
  const kept = cutAt % 2 ? before.slice(0, cutAt % (before.length + 1)) : before;
  const foreign = added.map((message) => ({ ...message, id: newId(), parentId: null, createdAt: 1 }));
  return roundTrip([...kept.filter((_, at) => at !== removeAt % (2 * kept.length)), ...foreign]);
}

test("any history, cut anywhere and moved between providers, gives a request that the provider accepts", async () => {
  const covered = new Set();
  let ids = 0;

  async function play(turns) {
    let messages = [];
    let transport = turns[0].transport;
    for (const turn of turns) {
      if (!turn.stay) transport = turn.transport;
      const script = [...turn.replies];
      const respond = () => script.shift() ?? { reasoning: "Thinking", text: "Done." };
      // Each transport is an account of its own, which refuses the others' reasoning.
      const mock = createMockProvider({ secret: transport, respond, limits: { maxImageBytes: 20_000, maxImages: 4 } });
      messages = editHistory(messages, turn, () => `m${ids++}`);
      const idAt = (place) => messages[place % (3 * messages.length)]?.id;
      const omit = { unsupported: true, filesThrough: idAt(turn.omitFilesAt), turnsBefore: idAt(turn.omitTurnsAt) };
      const stop = new AbortController();
      let events = 0;
      const model = modelOn(mock, transport, { limits, maxRetries: 0 });
      const options = { model, tools, messages, omit, system: turn.system, signal: stop.signal, stepsTaken: 0 };
      const run = await drive(options, () => events++ === turn.stopAfterEvents && stop.abort());

      expect(mock.requests.flatMap(({ refusal }) => refusal ?? [])).toEqual([]);
      expect([undefined, "stream_interrupted"]).toContain(run.error?.code);
      for (const { texts, images, body } of mock.requests) {
        expect(texts.join()).not.toMatch(/iVBORw0KGgo|R0lGOD|JVBERi|FOREIGN-THOUGHT|\[object Object\]/);
        if (images.length) covered.add(`${transport} image`);
        if (JSON.stringify(body).includes("Thinking")) covered.add(`${transport} reasoning`);
      }
      messages = run.messages;
    }
  }

  await fc.assert(fc.asyncProperty(chats, play), { seed: 20261230, numRuns: Number(process.env.HISTORY_RUNS ?? 120) });
  const replaying = ["responses", "azure responses", "anthropic", "gemini"].map((name) => `${name} reasoning`);
  expect([...covered]).toEqual(expect.arrayContaining([...transports.map((name) => `${name} image`), ...replaying]));
}, 600_000);
