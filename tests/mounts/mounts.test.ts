import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { serve } from "@hono/node-server";
import express from "express";
import { describe, expect, it, onTestFinished } from "vitest";
import { setUp, user } from "#support/runtime/harness";
import { expressApp } from "./express.js";
import { honoApp } from "./hono.js";

const hosts = {
  hono: (runtime) => serve({ fetch: honoApp(runtime).fetch, hostname: "127.0.0.1", port: 0 }),
  express: (runtime) => expressApp(runtime).listen(0, "127.0.0.1"),
};

async function mount(listen, options) {
  const app = setUp(options);
  const server = listen(app.runtime);
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { ...app, ...app.as({ via: fetch, base: `http://127.0.0.1:${server.address().port}/api/copilot` }) };
}

describe.each(Object.entries(hosts))("on %s", (name, listen) => {
  it("streams each delta as it comes, and stops the provider when the client hangs up", async () => {
    const { start, mock } = await mount(listen);
    const live = mock.stream();
    live.text("Early");
    const run = await start({ messages: [user()] });
    expect((await run.until("TEXT_MESSAGE_CONTENT")).text).toBe("Early");
    await run.hangUp();
    await live.aborted;
  });

  it("serves the routes beneath the base path, to users only", async () => {
    const { call, as } = await mount(listen);
    expect((await (await call("GET", "/info")).json()).models[0].name).toBe("gpt-6-luna");
    expect((await as({ userId: "" }).call("GET", "/info")).status).toBe(401);
  });

  it("takes a large body, and refuses a chunked one over the limit", async () => {
    const { run, mock } = await mount(listen, { limits: { bodyBytes: 300_000 } });
    mock.reply("Read");
    expect((await run({ messages: [user("é".repeat(120_000))] })).text).toBe("Read");
    expect(mock.requests[0].texts).toEqual(["é".repeat(120_000)]);
    const body = new Blob([" ".repeat(400_000)]).stream();
    expect(await run({}, { body, duplex: "half" })).toMatchObject({
      status: 413,
      error: { code: "request_too_large" },
    });
  });

  it("is mounted as the docs say", async () => {
    const read = (path) => readFile(new URL(path, import.meta.url), "utf8");
    expect(await read("../../docs/runtime.md")).toContain(/app\.all.*/.exec(await read(`${name}.ts`))[0]);
  });
});

it("names the cause when a body parser comes first", async () => {
  const { run } = await mount((runtime) => express().use(express.json(), expressApp(runtime)).listen(0, "127.0.0.1"));
  expect((await run({ messages: [user()] })).error.message).toContain("body parser");
});
