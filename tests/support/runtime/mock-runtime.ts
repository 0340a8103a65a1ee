import { createRuntime } from "sightline/server";
import { createMockProvider } from "sightline/testing";
import { modelOn } from "../provider/models.js";

/**
 * A real Runtime and provider package in front of the strict mock, with Ada signed in. `transport` and `modelOptions`
 * choose the model, and every other option is the Runtime's. `fetch` reaches the Runtime without a socket.
 */
export function mockRuntime({ mock = createMockProvider(), transport = "responses", modelOptions, ...options } = {}) {
  const runtime = createRuntime({
    ...(!options.models && { model: modelOn(mock, transport, modelOptions) }),
    authenticate: () => "ada",
    ...options,
  });
  return { mock, runtime, fetch: (url, init) => runtime.fetch(new Request(url, init)) };
}
