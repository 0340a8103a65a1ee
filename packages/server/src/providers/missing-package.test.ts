import { expect, test, vi } from "vitest";
import { connect } from "#support/provider/models";
import { failureOf } from "#support/runtime/loop";

const { missing } = vi.hoisted(() => ({ missing: () => Promise.reject(new Error("Cannot find package")) }));
vi.mock("@ai-sdk/openai", missing);
vi.mock("@ai-sdk/anthropic", missing);
vi.mock("@ai-sdk/google", missing);
vi.mock("@ai-sdk/azure", missing);
vi.mock("@ai-sdk/openai-compatible", missing);

test.each([
  ["responses", "openai"],
  ["anthropic", "anthropic"],
  ["gemini", "google"],
  ["azure chat", "azure"],
  ["ollama", "openai-compatible"],
])("without any provider package the server loads, and %s names the one to install", async (transport, name) => {
  const { generateText } = await import("sightline/server");
  const error = await failureOf(generateText({ model: connect(transport).model, prompt: "Hi" }));
  expect(error.code).toBe("missing_package");
  expect(error.message).toMatch(new RegExp(`npm install @ai-sdk/${name}$`));
});
