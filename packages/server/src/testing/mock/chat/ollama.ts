import { inputTokensOf } from "../limits.js";
import { type MockRequest, withContents } from "../request.js";

interface Ollama {
  /** Ollama's own API, as far as it tells the context length. */
  answer(http: Request): Promise<Response>;
  /** What the model gets. Ollama drops the oldest messages of a prompt that is too long, and says nothing. */
  truncate(request: MockRequest): Partial<MockRequest>;
}

export function createOllama(contextTokens = 4096): Ollama {
  const loaded = new Set<string>();
  return {
    async answer(http) {
      if (http.url.endsWith("/api/ps")) {
        return Response.json({ models: Array.from(loaded, (name) => ({ name, context_length: contextTokens })) });
      }
      if (!http.url.endsWith("/api/generate")) return Response.json({ error: "not found" }, { status: 404 });
      const { model } = await http.json();
      loaded.add(model.includes(":") ? model : `${model}:latest`);
      return Response.json({ model, done: true, done_reason: "load" });
    },
    truncate(request) {
      let seen = withContents(request);
      while (seen.messages.length > 1 && inputTokensOf(seen) > contextTokens) {
        seen = withContents({ ...seen, messages: seen.messages.slice(1) });
      }
      return seen;
    },
  };
}
