import { z } from "zod";
import { readAnthropic } from "./anthropic/read.js";
import { createOllama } from "./chat/ollama.js";
import { readChat } from "./chat/read.js";
import type { MockService } from "./chat/services.js";
import { checkTools } from "./check-tools.js";
import { errorBody } from "./error-body.js";
import type { Format, Writer } from "./format.js";
import { readGemini } from "./gemini/read.js";
import { readImageRequest } from "./images.js";
import { checkLimits, inputTokensOf, type MockLimits } from "./limits.js";
import { createLiveStream, type MockStream } from "./live-stream.js";
import { createPromptCache } from "./prompt-cache.js";
import { Refusal } from "./refusal.js";
import { eventsOf, type MockError, type MockReply, type MockResponder } from "./reply.js";
import { type MockApi, type MockRequest, withContents } from "./request.js";
import { readResponses } from "./responses/read.js";
import { createSigner, randomId } from "./signatures.js";
import { streamReply } from "./stream-reply.js";

export interface MockProviderOptions {
  /** Answers whenever no reply is queued. */
  respond?: MockResponder;
  limits?: MockLimits;
  /** Whose rules apply to Chat Completions. Default: OpenAI's. */
  service?: MockService;
  /** Mocks with the same secret accept each other's reasoning. Random by default. */
  secret?: string;
  /** `false` leaves `requests` empty, for a mock that runs for long. */
  keepRequests?: boolean;
}

export interface MockProvider {
  /** A loopback address at which nothing listens: requests reach the mock through `fetch`. */
  baseURL: string;
  fetch(input: string | URL | Request, init?: RequestInit): Promise<Response>;
  /** Queues replies, one for each request. A refused request takes none. */
  reply(...replies: (MockReply | MockResponder)[]): void;
  /** Queues a reply that is driven by hand. */
  stream(): MockStream;
  /** Every request so far, refused ones included. */
  requests: MockRequest[];
}

type Endpoint = { path: RegExp } & ({ api: Exclude<MockApi, "images">; read: Format } | { api: "images" });

const endpoints: Endpoint[] = [
  { path: /\/responses$/, api: "responses", read: readResponses },
  { path: /\/chat\/completions$/, api: "chat", read: readChat },
  { path: /\/messages$/, api: "anthropic", read: readAnthropic },
  { path: /:streamGenerateContent$/, api: "gemini", read: readGemini },
  { path: /\/images\/(generations|edits)$/, api: "images" },
];

const WRONG_KIND: MockError = {
  status: 400,
  message: "The mock provider answers a request for a picture with `{ images }`, and no other request.",
};

/** A model service for tests. It speaks the real wire formats, and refuses what the real services refuse. */
export function createMockProvider(options: MockProviderOptions = {}): MockProvider {
  const { respond = noReply, limits = {}, service, secret = randomId(), keepRequests = true } = options;
  const queue: (MockReply | MockResponder)[] = [];
  const requests: MockRequest[] = [];
  const memory = { sign: createSigner(secret), storedItems: new Map<string, unknown>() };
  const readCache = createPromptCache();
  const ollama = service === "ollama" ? createOllama(limits.contextTokens) : undefined;

  async function serve(http: Request, call: AbortController, onEnd: () => void): Promise<Response> {
    const url = new URL(http.url);
    if (ollama && url.pathname.startsWith("/api/")) return ollama.answer(http);
    const endpoint = endpoints.find(({ path }) => path.test(url.pathname));
    if (!endpoint || http.method !== "POST") {
      return failure("chat", { status: 404, message: `The mock provider has no ${http.method} ${url.pathname}.` });
    }
    const request = emptyRequest(endpoint.api, http);
    request.aborted = call.signal.aborted;
    call.signal.addEventListener("abort", () => (request.aborted = true));
    const bytes = await http.arrayBuffer();
    if (keepRequests) requests.push(request);

    let accepted: { writer: Writer; cachedInputTokens: number } | undefined;
    try {
      if (endpoint.api === "images") {
        Object.assign(request, await readImageRequest(bytes, http.headers));
        checkLimits(request, bytes.byteLength, limits);
      } else {
        request.body = JSON.parse(new TextDecoder().decode(bytes));
        const parsed = endpoint.read(request.body, { ...memory, service, url, headers: http.headers });
        Object.assign(request, withContents(parsed.conversation));
        checkTools(endpoint.api, request);
        if (ollama) Object.assign(request, ollama.truncate(request));
        checkLimits(request, bytes.byteLength, ollama ? { ...limits, contextTokens: undefined } : limits);
        accepted = { writer: await parsed.accept(), cachedInputTokens: readCache(request, parsed.cacheMarks) };
      }
    } catch (error) {
      const refusal = asRefusal(error);
      request.refusal = refusal.message;
      return failure(endpoint.api, refusal);
    }

    call.signal.throwIfAborted();
    const reply = await nextReply(request, call.signal);
    call.signal.throwIfAborted();
    if (typeof reply === "object" && "error" in reply) return failure(endpoint.api, reply.error);
    if (typeof reply === "object" && "images" in reply) {
      if (accepted) return failure(endpoint.api, WRONG_KIND);
      onEnd();
      return Response.json({ data: reply.images.map((b64_json) => ({ b64_json })) });
    }
    if (!accepted) return failure(endpoint.api, WRONG_KIND);
    const { writer, cachedInputTokens } = accepted;
    const body = streamReply(eventsOf(reply), writer, {
      inputTokens: inputTokensOf(request),
      cachedInputTokens,
      call,
      onEnd,
    });
    return new Response(body, { headers: { "content-type": "text/event-stream" } });
  }

  async function nextReply(request: MockRequest, signal: AbortSignal): Promise<MockReply> {
    const next = queue.shift() ?? respond;
    try {
      const reply = typeof next === "function" ? await next(request, signal) : next;
      return reply ?? scriptFault("The mock provider's reply function returned nothing.");
    } catch (error) {
      return scriptFault(`The mock provider's reply function threw: ${error}`);
    }
  }

  return {
    baseURL: "http://127.0.0.1:9/v1",
    requests,
    async fetch(input, init) {
      // A lone Request is used as it is: some servers pass a look-alike that the constructor cannot copy.
      const lone = !init && typeof input === "object" && "method" in input;
      const http = lone ? input : new Request(input, { ...init, signal: null });
      // Read through `input` each time: a Request that is garbage-collected stops passing its abort on.
      const signal = (): AbortSignal | undefined => init?.signal ?? (input as Partial<Request>).signal;
      signal()?.throwIfAborted();
      const call = new AbortController();
      const hangUp = (): void => call.abort(signal()?.reason);
      const release = (): void => signal()?.removeEventListener("abort", hangUp);
      signal()?.addEventListener("abort", hangUp);
      const response = await new Promise<Response>((resolve, reject) => {
        call.signal.addEventListener("abort", () => {
          release();
          reject(call.signal.reason);
        });
        serve(http, call, release).then(resolve, reject);
      });
      if (!response.ok) release();
      return response;
    },
    reply(...replies) {
      queue.push(...replies);
    },
    stream() {
      const { stream, responder } = createLiveStream();
      queue.push(responder);
      return stream;
    },
  };
}

function emptyRequest(api: MockApi, { url, headers }: Request): MockRequest {
  const sent: Record<string, string> = {};
  headers.forEach((value, name) => {
    sent[name.toLowerCase()] = value;
  });
  const nothing = { body: {}, model: "", system: "", tools: [], messages: [], images: [], texts: [] };
  return { api, url, headers: sent, ...nothing, aborted: false };
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof SyntaxError) return new Refusal("The request body is not valid JSON.");
  if (!(error instanceof z.ZodError)) throw error;
  return new Refusal(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "));
}

function failure(api: MockApi, error: MockError): Response {
  return Response.json(errorBody(api, error), { status: error.status, headers: error.headers });
}

/** A 400, which no client retries, so that a mistake in a test shows at once. */
function scriptFault(message: string): MockReply {
  return { error: { status: 400, message } };
}

function noReply(): MockReply {
  return scriptFault("The mock provider has no reply left. Queue one with mock.reply(), or pass `respond`.");
}
