import { describe, expect, it } from "vitest";
import { png } from "#support/data/blank-png";
import { apis, assistant, call, connect, post, results, system, tool, user } from "#support/provider/sdk-models";

const hi = user("Hi");

/** The bad request is refused and leaves the reply queued for its valid twin. */
async function twins({ mock, ask }, bad, good, message, statusCode = 400) {
  mock.reply("Fine");
  await expect(ask(bad)).rejects.toMatchObject({
    statusCode,
    isRetryable: false,
    message: expect.stringMatching(message),
  });
  expect(mock.requests.at(-1).refusal).toMatch(message);
  expect((await ask(good)).text).toBe("Fine");
  expect(mock.requests.at(-1).refusal).toBeUndefined();
}

const pair = (id, name?) => [assistant(call(id, name)), results([id])];

describe.each(apis)("%s refuses", (api) => {
  it.each([
    ["a call without its result", [hi, assistant(call("a")), hi], /No tool output|followed by|without|needs a/],
    ["a call at the very end", [hi, assistant(call("a"))], /\ba\.$/],
    ["one of two calls unanswered", [hi, assistant(call("a"), call("b")), results(["a"])], /\bb\.$/],
    ["a result without its call", [hi, results(["a"])], /No tool call|preceding|unexpected|must come/],
    ["a second result for one call", [hi, assistant(call("a")), results(["a", "a"])], /\ba\.$/],
    ["an id used twice", [hi, ...pair("a"), ...pair("a")], /unique/],
    ["an id with a dot", [hi, ...pair("functions.look:0")], /Invalid call id/],
    ["a long id", [hi, ...pair("a".repeat(41))], /Invalid call id/],
    ["an odd tool name in history", [hi, ...pair("a", "look at")], /Invalid tool name/],
  ])("%s", (_, bad, message) => twins(connect(api), bad, [hi, ...pair("a"), ...pair("a".repeat(40))], message));

  it("odd and repeated tool names", async () => {
    const { mock, ask } = connect(api, { respond: () => "Fine" });
    await expect(ask([hi], { tools: [tool("files.read")] })).rejects.toThrow(/Invalid tool name/);
    await expect(ask([hi], { tools: [tool("read"), tool("read")] })).rejects.toThrow(/unique/);
    await ask([hi], { tools: [tool("files_read"), tool("read")] });
    expect(mock.requests[2].tools).toEqual(["files_read", "read"]);
  });

  it.each([
    ["bytes that are no image", {}, [btoa("<html>")], /valid image/],
    ["an image over a byte limit", { maxImageBytes: 500 }, [png(2, 2, 500)], /maximum size/],
    ["an image over a pixel limit", { maxImageSide: 2 }, [png(2, 3)], /dimensions/],
    ["too many images", { maxImages: 1 }, [png(), png()], /Too many images/],
  ])("%s", (_, limits, images, message) => {
    const client = connect(api, { limits });
    return twins(client, [user(...images.map((data) => client.file(data)))], [user(client.file(png()))], message);
  });

  it("a media type that differs from the bytes", () => {
    const client = connect(api);
    return twins(
      client,
      [user(client.file(png(), "image/jpeg"))],
      [user(client.file(png()))],
      /appears to be image\/png/,
    );
  });

  it("images on a text-only model", () => {
    const client = connect(api, { limits: { images: false } });
    return twins(client, [user(client.file(png()))], [hi], /does not support image/);
  });

  it("a body over the limit, counted in bytes", () => {
    const client = connect(api, { limits: { maxBodyBytes: 2000 } });
    return twins(
      client,
      [user("é".repeat(1000))],
      [user("e".repeat(1000))],
      /2000 bytes/,
      api === "gemini" ? 400 : 413,
    );
  });

  it("a prompt over the context window", () => {
    const client = connect(api, { limits: { contextTokens: 10 } });
    const words = /context window|maximum context length|prompt is too long|input token count/;
    return twins(client, [user("a".repeat(41))], [user("a".repeat(40))], words);
  });
});

describe("one service refuses", () => {
  it.each([
    ["anthropic", "text before a result", [hi, assistant(call("a")), hi, results(["a"])], /immediately after/],
    ["anthropic", "empty text", [user("")], /non-empty/],
    ["anthropic", "blank text", [hi, assistant(" \n"), hi], /non-whitespace/],
    ["anthropic", "an empty system prompt", [system(""), hi], /^system\.0/],
    ["anthropic", "an empty message", [user()], /non-empty content/],
    ["anthropic", "history that ends on the assistant", [hi, assistant("Hello")], /must end with a user/],
    [
      "anthropic",
      "an empty error",
      [hi, assistant(call("a")), results(["a"], { type: "error-text", value: "" })],
      /empty/,
    ],
    ["chat", "a message between a call and its result", [hi, assistant(call("a")), hi, results(["a"])], /followed by/],
    ["gemini", "empty text", [user("")], /text parameter/],
    ["gemini", "history that starts with a call", pair("a"), /after a user turn/],
    [
      "gemini",
      "results in two turns",
      [hi, assistant(call("a"), call("b")), results(["a"]), results(["b"])],
      /number of/,
    ],
  ])("%s: %s", (api, _, bad, message) => twins(connect(api), bad, [system("Be brief"), hi, ...pair("a"), hi], message));

  it("anthropic: an image over 7.5 MiB", () => {
    const client = connect("anthropic");
    const ofSize = (bytes) => [user(client.file(png(2, 2, bytes - atob(png()).length)))];
    return twins(client, ofSize(7.5 * 2 ** 20 + 1), ofSize(7.5 * 2 ** 20), /maximum size/);
  });

  it("anthropic: over 8000 pixels, or over 2000 among more than 20 images", async () => {
    const client = connect("anthropic");
    const images = (count, width) => [user(...Array(count).fill(client.file(png(width, 1))))];
    await twins(client, images(1, 8001), images(1, 8000), /8000 pixels/);
    await twins(client, images(21, 2001), images(20, 2001), /2000 pixels/);
  });

  it("responses: an image of more than 30,000 patches", () => {
    const client = connect("responses");
    const ofWidth = (width) => [user(client.file(png(width, 1)))];
    return twins(client, ofWidth(32 * 30_000 + 1), ofWidth(32 * 30_000), /patches/);
  });

  it("gemini: a GIF", () => {
    const client = connect("gemini");
    return twins(client, [user(client.file(btoa("GIF89a\x01\0\x01\0"), "image/gif"))], [hi], /Unsupported MIME/);
  });

  it("anthropic: an image in an error result", async () => {
    const { mock } = connect("anthropic", { respond: () => "Fine" });
    const image = { type: "image", source: { type: "base64", media_type: "image/png", data: png() } };
    const send = (is_error) =>
      post(mock, "/messages", {
        model: "claude",
        stream: true,
        max_tokens: 9,
        messages: [
          { role: "user", content: "Hi" },
          { role: "assistant", content: [{ type: "tool_use", id: "a", name: "look", input: {} }] },
          { role: "user", content: [{ type: "tool_result", tool_use_id: "a", is_error, content: [image] }] },
        ],
      });
    expect(await (await send(true)).json()).toEqual({
      type: "error",
      error: { type: "invalid_request_error", message: expect.stringContaining("if `is_error` is true") },
    });
    expect((await send(false)).status).toBe(200);
    expect(mock.requests.map(({ messages }) => messages[2].isError)).toEqual([true, false]);
  });

  it("chat: an image in a tool message", async () => {
    const { mock } = connect("chat", { respond: () => "Fine" });
    const send = (part) =>
      post(mock, "/chat/completions", {
        model: "gpt",
        stream: true,
        messages: [
          { role: "assistant", tool_calls: [{ id: "a", function: { name: "look", arguments: "{}" } }] },
          { role: "tool", tool_call_id: "a", content: [part] },
        ],
      });
    const refused = await send({ type: "image_url", image_url: { url: `data:image/png;base64,${png()}` } });
    expect((await refused.json()).error).toMatchObject({
      type: "invalid_request_error",
      message: expect.stringContaining("role 'user'"),
    });
    expect((await send({ type: "text", text: "Done" })).status).toBe(200);
  });
});
