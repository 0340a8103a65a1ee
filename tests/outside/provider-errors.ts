// Answers a chat's third turn with each error body of a JSON file, and checks what the person is told and offered.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { createCopilot } from "sightline/client";
import { createRuntime } from "sightline/server";
import { createMockProvider } from "sightline/testing";
import { eventStream, modelOn, pathArgument } from "./support.js";

interface Sample {
  provider: string;
  /** Any other than these goes through `compatible()`. */
  api: "responses" | "chat" | "anthropic" | "gemini" | string;
  status: number;
  /** With the status 200, the events of a stream. */
  body: unknown;
  chatHolds?: "png" | "pdf";
  /** `code` may list alternatives with "|". `says` and `not` are about the message. */
  right: { code?: string; retried: boolean; recovery?: string; says?: string; not?: string };
}

const samples: Sample[] = JSON.parse(readFileSync(pathArgument("a JSON file of error bodies"), "utf8"));
const files = {
  png: {
    type: "image",
    mediaType: "image/png",
    data: PNG.sync.write(new PNG({ width: 8, height: 8 })).toString("base64"),
  },
  pdf: { type: "document", mediaType: "application/pdf", data: btoa("%PDF-1.4\n%%EOF") },
} as const;

function answer({ status, body }: Sample): Response {
  if (!Array.isArray(body) || status !== 200) return Response.json(body, { status });
  return eventStream(body.map((event) => (typeof event === "string" ? event : JSON.stringify(event))));
}

for (const [index, sample] of samples.entries()) {
  test(`${index}: ${sample.provider}, ${sample.status}`, async () => {
    const { right, chatHolds } = sample;
    const mock = createMockProvider({ respond: () => ({ reasoning: "Hm", text: "Hello." }) });
    let attempts = 0;
    const model = modelOn(
      sample.api,
      async (input, init) => {
        if (mock.requests.length < 2) return mock.fetch(input, init);
        // A request for a summary, which fails too, is no further attempt at the same request.
        if (String(init?.body).includes("Third")) attempts++;
        return answer(sample);
      },
      1,
    );
    const runtime = createRuntime({ model, authenticate: () => "ada", onError() {}, onWarning() {} });
    const copilot = createCopilot({
      runtimeUrl: "http://127.0.0.1/api/copilot",
      fetch: (url, init) => runtime.fetch(new Request(url, init)),
      initialMessages: chatHolds && [
        { id: "file", parentId: null, createdAt: 1, role: "user", content: [files[chatHolds]] },
      ],
      onError() {},
    });
    for (const text of ["First", "Second", "Third"]) await copilot.send(text);
    const { error, recovery } = copilot.store.getState();
    copilot.dispose();

    assert.match(error?.code ?? "no error", new RegExp(`^(${right.code ?? "\\w+"})$`));
    assert.equal(attempts > 1, right.retried, `${attempts} attempts`);
    if (right.recovery) assert.equal(recovery, right.recovery);
    if (right.says) assert.match(error?.message ?? "", new RegExp(right.says));
    if (right.not) assert.doesNotMatch(error?.message ?? "", new RegExp(right.not));
  });
}
