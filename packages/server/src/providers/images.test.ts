import { createOpenAI } from "@ai-sdk/openai";
import { generateText, wrapModel } from "sightline/server";
import { expect, test } from "vitest";
import { filesOf, mapFiles, withRef } from "#core/files/file-parts";
import { connect, modelOn, native, others, transports } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { drive, imageTool, png, screenshotTool, simpleTool, user } from "#support/runtime/loop";

const locations = ({ images }) => images.map(({ location }) => location);

async function look(tool, { mock, model }, options = {}) {
  mock.reply(calls("look"), "Seen.");
  return drive({ model, tools: { look: tool }, ...options });
}

test.each(transports)("%s gets a screenshot exactly once, and never as text", async (transport) => {
  const connection = connect(transport);
  await look(screenshotTool(), connection);
  const request = connection.mock.requests[1];
  const inResult = native.includes(transport);
  expect(request.refusal).toBeUndefined();
  expect(locations(request)).toEqual([inResult ? "tool-result" : "user"]);
  expect(request.messages.filter(({ role }) => role === "user")).toHaveLength(inResult ? 1 : 2);
  expect(request.texts.join()).not.toContain("iVBOR");
});

test.each(others)("%s refuses a native image before sending, and can go on without it", async (transport) => {
  const connection = connect(transport);
  const { mock, model } = connection;
  const run = await look(imageTool(), connection);
  expect(run.error.code).toBe("unsupported_tool_image");
  expect(mock.requests).toHaveLength(1);

  await drive({ model, messages: run.messages, omit: { unsupported: true } });
  expect(mock.requests[1].images).toEqual([]);
  expect(mock.requests[1].messages.at(-1).text).toMatch(/Before.*left out.*After/s);
});

test.each(others)("%s takes text-only mapped output as plain text", async (transport) => {
  const connection = connect(transport);
  const toModelOutput = () => ({ type: "content", content: [{ type: "text", text: "Twelve rows" }] });
  await look(
    simpleTool(() => png(), { toModelOutput }),
    connection,
  );
  const { text } = connection.mock.requests[1].messages.at(-1);
  expect(text).toContain("Twelve rows");
  expect(text).not.toContain('"type"');
});

test("Gemini 3 takes native images once told that it can", async () => {
  const connection = connect("gemini", { capabilities: { toolImages: true } });
  await look(imageTool(), connection);
  expect(locations(connection.mock.requests[1])).toEqual(["tool-result"]);
});

test.each(["chat", "azure chat", "compatible"])("%s cannot be told to take native images", (transport) => {
  expect(() => connect(transport, { capabilities: { toolImages: true } })).toThrow("base64 text");
});

test("a wrapped model has no native images until it says so", async () => {
  const { mock } = connect();
  const sdk = createOpenAI({ baseURL: mock.baseURL, apiKey: "test", fetch: mock.fetch }).responses("gpt-6-luna");
  const run = await look(imageTool(), { mock, model: wrapModel(sdk) });
  expect(run.error.code).toBe("unsupported_tool_image");
  await drive({ model: wrapModel(sdk, { capabilities: { toolImages: true } }), messages: run.messages });
  expect(locations(mock.requests[1])).toEqual(["tool-result"]);
  expect(() => wrapModel({ ...sdk, specificationVersion: "v2" })).toThrow('"v3" or "v4"');
});

test("an image over the limit is left out, with a note and one warning", async () => {
  const { mock, model } = connect("anthropic", { limits: { imageBytes: 5000 } }, { limits: { maxImageBytes: 5000 } });
  mock.reply(calls("look"), calls("save"), "I could not see it.");
  const tools = { look: imageTool(png(4, 4, 6000)), save: simpleTool() };
  const result = await generateText({ model, prompt: "Look", tools });
  expect(result.warnings).toMatchObject([{ code: "image_too_large" }]);
  expect(mock.requests[2].texts.join()).toContain("over the limit of 5000 bytes");
  expect(result.response.messages.flatMap(filesOf)).toHaveLength(1);
});

test("an image that only the provider refuses can be removed, and the next turn succeeds", async () => {
  const connection = connect("responses", {}, { limits: { maxImageBytes: 5000 } });
  const run = await look(imageTool(png(4, 4, 6000)), connection);
  expect(run.error.code).toBe("image_too_large");
  const omit = { filesThrough: run.messages.at(-1).id };
  expect((await drive({ model: connection.model, messages: [...run.messages, user()], omit })).end.reason).toBe("done");
});

test("many screenshots stay under a provider's body cap, with the newest always sent", async () => {
  const respond = ({ messages }) => (messages.length < 17 ? calls("look") : "Done.");
  const limits = { requestBytes: 350_000 };
  const { mock, model } = connect("anthropic", { limits }, { respond, limits: { maxBodyBytes: 500_000 } });
  const result = await generateText({ model, prompt: "Watch", tools: { look: screenshotTool(png(4, 4, 90_000)) } });
  expect(result.toolResults).toHaveLength(8);
  expect(new Set(result.warnings.map(({ code }) => code))).toEqual(new Set(["files_omitted"]));
  const newest = mock.requests.slice(1).map(({ images }) => images.at(-1).toolCallId);
  expect(newest).toEqual(result.toolResults.map(({ toolCallId }) => toolCallId));
});

test.each([{}, { requestFiles: 50 }])("Anthropic's 2000 px rule is never met, with the limits %j", async (limits) => {
  const { mock, model } = connect("anthropic", { limits });
  mock.reply("Seen.");
  const prompt = Array.from({ length: 25 }, () => ({ type: "image", data: png(2001, 1) }));
  expect((await generateText({ model, prompt })).text).toBe("Seen.");
});

test("a text-only model goes on without the images, and a switch back sends them again", async () => {
  const connection = connect();
  const { mock, model } = connection;
  const messages = [...(await look(screenshotTool(), connection)).messages, user()];
  const textOnly = modelOn(mock, "ollama", { capabilities: { userImages: false } });
  expect((await drive({ model: textOnly, messages })).error.code).toBe("unsupported_tool_image");

  mock.reply("No picture.", "Blue.");
  const omit = { unsupported: true };
  const without = await drive({ model: textOnly, messages, omit });
  await drive({ model, messages: [...without.messages, user()], omit });
  expect(mock.requests.slice(2).map(locations)).toEqual([[], ["tool-result"]]);
});

test("a chat that overflows goes on without its oldest turns", async () => {
  const { mock, model } = connect("anthropic", {}, { limits: { contextTokens: 50 } });
  const run = await drive({
    model,
    messages: [user("old ".repeat(100)), { role: "assistant", content: "Yes" }, user()],
  });
  expect(run.error.code).toBe("context_overflow");
  mock.reply("Hello.");
  await drive({ model, messages: run.messages, omit: { turnsBefore: run.messages[2].id } });
  expect(mock.requests[1].texts).toEqual(["Hi"]);
});

test("stored files are loaded for the model and for tools, and a lost one is a warning", async () => {
  const { mock, model } = connect();
  const data = png().toString("base64");
  const content = ["kept", "lost"].map((id) => ({ type: "image", mediaType: "image/png", id, data }));
  const inline = { id: "u", parentId: null, createdAt: 1, role: "user", content };
  const messages = [mapFiles(inline, (file) => withRef(file, file.id))];
  const size = simpleTool(async (_, { getAttachment }) => (await getAttachment("kept")).bytes.length);
  const loadFile = async (ref) => (ref === "kept" ? data : undefined);
  const run = await look(size, { mock, model }, { messages, loadFile });
  expect(mock.requests[0].images).toMatchObject([{ data }]);
  expect(run.results[0].modelOutput.value).toBe(png().length);
  expect(run.events.filter(({ type }) => type === "warning")).toMatchObject([{ warning: { code: "file_missing" } }]);
});

test.each(transports)("%s gets a PDF as a file, or refuses it clearly", async (transport) => {
  const { mock, model } = connect(transport);
  mock.reply("Read.");
  const pdf = { type: "document", mediaType: "application/pdf", name: "a.pdf", data: btoa("%PDF-1.7") };
  const run = await drive({
    model,
    messages: [{ id: "u", parentId: null, createdAt: 1, role: "user", content: [pdf] }],
  });
  if (["azure chat", "compatible", "ollama"].includes(transport)) expect(run.error.code).toBe("unsupported_attachment");
  else expect(mock.requests[0].messages[0].parts).toMatchObject([{ type: "file", data: pdf.data }]);
});
