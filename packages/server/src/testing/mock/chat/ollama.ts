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
      if (!/\/api\/(generate|show)$/.test(http.url)) return Response.json({ error: "not found" }, { status: 404 });
      const { model } = await http.json();
      const isCloud = /[:-]cloud$/.test(model);
      if (http.url.endsWith("/api/show")) {
        // For a local model this is what it was trained for, whatever the server gives it.
        return Response.json({ model_info: { "llama.context_length": isCloud ? contextTokens : 131_072 } });
      }
      if (!isCloud) loaded.add(model.includes(":") ? model : `${model}:latest`);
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
