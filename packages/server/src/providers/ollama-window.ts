import type { Erased } from "#core/tools/tool";
import type { Connection } from "./create-model.js";

/** What Ollama gives a model on a small machine. */
const SMALLEST_DEFAULT = 4096;
/** For a model in its cloud that states none. */
const CLOUD_DEFAULT = 128_000;
const ASK_AGAIN_AFTER = 60_000;
/** Loading a large model takes this long. */
const DEADLINE = 120_000;

/**
 * Ollama cuts a long prompt without a word, at a length that depends on its machine and settings. It states that
 * length only for a model that is loaded. A model in its cloud is never loaded, and has its whole window.
 */
export function ollamaWindow(id: string, connection: Connection & { baseURL: string }): () => Promise<number> {
  const { baseURL, apiKey, headers } = connection;
  let known: { tokens: Promise<number>; at: number } | undefined;

  async function ask(path: string, body?: object): Promise<Erased> {
    try {
      const response = await (connection.fetch ?? fetch)(`${baseURL.replace(/(\/v1)?\/*$/, "")}/api/${path}`, {
        headers: { ...(apiKey && { authorization: `Bearer ${apiKey}` }), ...headers },
        signal: AbortSignal.timeout(DEADLINE),
        ...(body && { method: "POST", body: JSON.stringify(body) }),
      });
      return await response.json();
    } catch {
      // A proxy may pass on only `/v1`. If the server is down, the model's own request says so.
      return undefined;
    }
  }

  async function whileLoaded(): Promise<number | undefined> {
    const { models } = (await ask("ps")) ?? {};
    const names = [id, `${id}:latest`];
    return Array.isArray(models) ? models.find((model) => names.includes(model?.name))?.context_length : undefined;
  }

  async function measure(): Promise<number> {
    const loaded = await whileLoaded();
    if (loaded) return loaded;
    const shown = await ask("show", { model: id });
    if (shown?.remote_host || /[:-]cloud$/.test(id) || /^https:\/\/ollama\.com(\/|$)/.test(baseURL)) {
      const stated = Object.entries(shown?.model_info ?? {}).find(([key]) => key.endsWith(".context_length"));
      return Number(stated?.[1]) || CLOUD_DEFAULT;
    }
    // Without a prompt this only loads the model, which the request that follows needs anyway.
    await ask("generate", { model: id, stream: false });
    const tokens = (await whileLoaded()) ?? /^num_ctx\s+(\d+)/m.exec(shown?.parameters)?.[1];
    return Number(tokens) || SMALLEST_DEFAULT;
  }

  return () => {
    if (!known || Date.now() - known.at > ASK_AGAIN_AFTER) known = { tokens: measure(), at: Date.now() };
    return known.tokens;
  };
}
