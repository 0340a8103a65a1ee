import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { drive, png, screenshotTool, simpleTool, user } from "#support/runtime/loop";

const modules = fileURLToPath(new URL("../../../../node_modules", import.meta.url));

const officialTypes = {
  responses: 'import("openai/resources/responses/responses").ResponseCreateParamsStreaming',
  chat: 'import("openai/resources/chat/completions").ChatCompletionCreateParamsStreaming',
  anthropic: 'import("@anthropic-ai/sdk/resources/beta/messages/messages").MessageCreateParamsStreaming',
};

/** A chat with attachments, reasoning, an image result, an error result and an answer that is replayed. */
async function record(transport) {
  const { mock, model } = connect(transport);
  const content = [
    { type: "text", text: "Look" },
    { type: "image", mediaType: "image/png", data: png().toString("base64") },
    { type: "document", mediaType: "application/pdf", data: btoa("%PDF-1.7") },
  ];
  const tools = { look: screenshotTool(), count: simpleTool(() => ({ rows: 3 })) };
  const options = { model, tools, system: "Be brief.", maxOutputTokens: 500 };
  mock.reply({ reasoning: "Hm", ...calls("look", "count", "missing") }, { reasoning: "Ah", text: "Blue." }, "Yes.");
  const first = await drive({
    ...options,
    messages: [{ id: "u", parentId: null, createdAt: 1, role: "user", content }],
  });
  await drive({ ...options, messages: [...first.messages, user("Sure?")] });
  expect(mock.requests).toHaveLength(3);

  const bodies = mock.requests.map(({ body }) => body);
  // Generation 3 replays assistant text on Responses in a short form that OpenAI's types do not list.
  return transport === "responses" && (await model.load()).specificationVersion === "v3" ? bodies.slice(0, 2) : bodies;
}

test("request bodies satisfy the official clients' types", { timeout: 180_000 }, async () => {
  const statements = [];
  for (const [transport, type] of Object.entries(officialTypes)) {
    const bodies = await record(transport);
    for (const body of bodies) statements.push(`(${JSON.stringify(body, null, 1)}) satisfies ${type};`);
    // Proves that the type was found and is strict.
    statements.push("// @ts-expect-error", `(${JSON.stringify({ ...bodies[0], invented: 1 })}) satisfies ${type};`);
  }

  const folder = mkdtempSync(join(tmpdir(), "sightline-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(modules, join(folder, "node_modules"), "junction");
  writeFileSync(join(folder, "bodies.mts"), statements.join("\n"));
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
  const tsc = join(modules, "typescript/bin/tsc");
  const result = spawnSync(process.execPath, [tsc, ...flags, "bodies.mts"], { cwd: folder, encoding: "utf8" });
  expect(result.stdout + result.stderr).toBe("");
  expect(result.status).toBe(0);
});
