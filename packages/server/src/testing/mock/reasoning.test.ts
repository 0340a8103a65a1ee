import { describe, expect, it } from "vitest";
import { assistant, call, connect, post, results, system, tool, user } from "#support/provider/sdk-models";

const hi = user("Hi");
const thinkAndCall = () => ({ reasoning: "Hmm", toolCalls: [{ name: "look", id: "a" }] });

describe.each([
  ["responses", /could not be verified/],
  ["anthropic", /Invalid `signature` in `thinking` block$/],
  ["gemini", /Corrupted thought signature/],
])("reasoning on %s", (api, refusal) => {
  const replay = async (from, to) => {
    const { message } = await connect(api, { respond: thinkAndCall, ...from }).ask([hi]);
    return connect(api, { respond: () => "Fine", ...to }).ask([hi, message, results(["a"])]);
  };

  it("is refused by another mock", () => expect(replay({}, {})).rejects.toThrow(refusal));

  it("is accepted by a mock with the same secret", async () => {
    expect((await replay({ secret: "s" }, { secret: "s" })).text).toBe("Fine");
  });
});

describe("Claude's thinking check", () => {
  const dropBlock = { anthropic: { thinking: { blockBinding: { prefixMismatchBehavior: "drop_block" } } } };
  const base = { prompt: [system("Be brief"), hi], tools: [tool("look")] };
  const changes = [
    ["system prompt", { prompt: [system("Be long"), hi] }],
    ["tool list", { tools: [tool("look"), tool("click")] }],
    ["tool description", { tools: [{ ...tool("look"), description: "Looks" }] }],
    ["earlier message", { prompt: [system("Be brief"), user("Ho")] }],
  ];

  async function replay(change, model?, edit = (message) => message) {
    const { ask } = connect("anthropic", { respond: thinkAndCall, model });
    const { message } = await ask(base.prompt, { tools: base.tools });
    const { prompt, ...options } = { ...base, ...change };
    return (await ask([...prompt, edit(message), results(["a"])], options)).finish;
  }

  it.each(changes)("refuses a changed %s, unless told to drop the block", async (_, change) => {
    await expect(replay(change)).rejects.toMatchObject({
      statusCode: 400,
      message: expect.stringContaining("bound to a different conversation"),
    });
    expect(await replay({ ...change, providerOptions: dropBlock })).toBe("tool-calls");
    expect(await replay(change, undefined, ({ content }) => assistant(content[1]))).toBe("tool-calls");
  });

  it("starts with Claude 5.5", async () => {
    const [, change] = changes[0];
    expect(await replay(change, "claude-sonnet-4-5-20250929")).toBe("tool-calls");
    expect(await replay(change, "claude-opus-5-20260901")).toBe("tool-calls");
    await expect(replay(change, "claude-haiku-5-5")).rejects.toThrow(/bound to/);
  });

  it("ignores cache markers", async () => {
    const cached = { ...hi, providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } } };
    expect(await replay({ prompt: [system("Be brief"), cached] })).toBe("tool-calls");
  });

  it("refuses edited thinking even when told to drop the block", async () => {
    const edit = ({ content: [thinking, rest] }) => assistant({ ...thinking, text: "Aha" }, rest);
    await expect(replay({ providerOptions: dropBlock }, undefined, edit)).rejects.toThrow(/Invalid `signature`/);
  });

  it("signs empty thinking, and keeps later blocks valid when earlier ones go", async () => {
    const { mock, ask } = connect("anthropic", { respond: () => ({ reasoning: "", text: "Yes" }) });
    const first = await ask([hi]);
    const second = await ask([hi, first.message, hi]);
    await ask([hi, assistant("Yes"), hi, second.message, hi]);
    expect(mock.requests[2].messages[3].parts[0]).toEqual({ type: "reasoning", text: "" });
  });
});

it.each([
  ["responses", /without its required following item/],
  ["anthropic", /final block/],
])("%s refuses reasoning that leads to nothing", async (api, refusal) => {
  const { ask } = connect(api, { respond: () => ({ reasoning: "Hmm", text: "Yes" }) });
  const { message } = await ask([hi]);
  await expect(ask([hi, assistant(message.content[0]), hi])).rejects.toThrow(refusal);
  expect((await ask([hi, message, hi])).text).toBe("Yes");
});

describe("Responses items", () => {
  async function start(settings) {
    const { mock } = connect("responses", { respond: () => ({ reasoning: "Hmm", text: "Yes" }) });
    const ask = { role: "user", content: "Hi" };
    const send = (items, more?) =>
      post(mock, "/responses", { model: "gpt", stream: true, input: [ask, ...items, ask], ...settings, ...more });
    const lastEvent = (await (await send([])).text()).trim().split("data: ").at(-1);
    const refusal = async (items, more?) => {
      const { status } = await send(items, more);
      return `${status} ${mock.requests.at(-1).refusal ?? "accepted"}`;
    };
    return { mock, refusal, output: JSON.parse(lastEvent).response.output };
  }

  it("can be referred to only when stored", async () => {
    const { mock, output, refusal } = await start({});
    const references = output.map(({ id }) => ({ type: "item_reference", id }));
    expect(await refusal(references)).toBe("200 accepted");
    expect(mock.requests[1].messages[1].text).toBe("Yes");
    expect(await refusal(references, { store: false })).toMatch(/^404 .* not persisted/);
    expect(await refusal([{ type: "item_reference", id: "msg_1" }])).toMatch(/^404 /);
  });

  it("carry encrypted content only on request, and need it when nothing is stored", async () => {
    const { output, refusal } = await start({ store: false });
    expect(output[0]).not.toHaveProperty("encrypted_content");
    expect(await refusal(output)).toMatch(/^404 .* not persisted/);
    expect(await refusal(output.slice(1))).toBe("200 accepted");
  });

  it("need the reasoning that came before them, and appear once", async () => {
    const { output, refusal } = await start({ store: false, include: ["reasoning.encrypted_content"] });
    expect(await refusal(output)).toBe("200 accepted");
    expect(await refusal([output[1]])).toMatch(/^400 .* required 'reasoning' item/);
    expect(await refusal([{ ...output[1], id: undefined }])).toBe("200 accepted");
    expect(await refusal([...output, ...output])).toMatch(/^400 Duplicate item/);
  });
});

describe("Gemini's thought signatures", () => {
  const unsigned = [
    { role: "user", parts: [{ text: "Hi" }] },
    { role: "model", parts: [{ functionCall: { name: "look" } }] },
    { role: "user", parts: [{ functionResponse: { name: "look", response: {} } }] },
  ];

  it("are required on Gemini 3, in the current turn", async () => {
    const { mock } = connect("gemini", { respond: () => "Fine" });
    const send = (model, contents) => post(mock, `/models/${model}:streamGenerateContent?alt=sse`, { contents });
    expect(await (await send("gemini-3.8-flash", unsigned)).json()).toEqual({
      error: { code: 400, status: "INVALID_ARGUMENT", message: expect.stringContaining("missing a thought_signature") },
    });
    expect((await send("gemini-3.8-flash", [...unsigned, unsigned[0]])).status).toBe(200);
    expect((await send("gemini-2.5-flash", unsigned)).status).toBe(200);
  });

  it("may be replaced by the stand-in that the provider package sends", async () => {
    const { ask } = connect("gemini", { respond: () => "Fine" });
    expect((await ask([hi, assistant(call("a")), results(["a"])])).text).toBe("Fine");
  });
});
