import { once } from "node:events";
import { connect, createServer } from "node:net";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { openSchema } from "#support/runtime/database";
import { transcript, user } from "#support/runtime/harness";
import { serve } from "#support/runtime/serve";
import { eraseFromDatabase } from "./erase-from-database.js";

const database = await openSchema();
afterAll(database.close);

test("a stop saves the reply of a tab that has closed, and only its user can read it after the restart", async () => {
  const first = await serve({ SIGHTLINE_DATABASE_URL: database.url });
  const slow = first.mock.stream();
  const reply = await first.start({ messages: [user("Hi")] });
  await slow.requested;
  await reply.hangUp();
  const stopped = first.stop();
  setTimeout(() => {
    slow.text("Late but whole");
    slow.finish();
  }, 300);
  expect(await stopped).toBe(true);

  const second = await serve({ SIGHTLINE_DATABASE_URL: database.url });
  const { userId, threadId } = first;
  const bob = second.as({ userId: "bob", threadId });
  expect((await bob.call("GET", `/threads/${threadId}`)).status).toBe(404);
  expect((await (await bob.call("GET", "/threads")).json()).threads).toEqual([]);
  await bob.call("DELETE", `/threads/${threadId}`);
  expect(transcript(await second.as({ userId, threadId }).thread())).toEqual([
    ["user", "Hi"],
    ["assistant", "Late but whole"],
  ]);

  await expect(eraseFromDatabase({}, userId)).rejects.toThrow("SIGHTLINE_DATABASE_URL is not set");
  await eraseFromDatabase({ SIGHTLINE_DATABASE_URL: database.url }, userId);
  expect((await second.as({ userId, threadId }).thread()).error.code).toBe("not_found");
});

test("its health follows the database through an outage", async () => {
  const url = new URL(database.url);
  const { hostname, port } = url;
  const sockets = [];
  let isDown = false;
  const line = createServer((socket) => {
    if (isDown) return socket.destroy();
    const onward = connect(port || 5432, hostname);
    sockets.push(socket, onward);
    socket.pipe(onward).pipe(socket);
  });
  await once(line.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void line.close());
  url.host = `127.0.0.1:${line.address().port}`;
  const server = await serve({ SIGHTLINE_DATABASE_URL: url.href });
  const health = async () => (await fetch(`${server.url}/health`)).status;

  expect(await health()).toBe(200);
  isDown = true;
  for (const socket of sockets) socket.destroy();
  expect(await health()).toBe(503);
  isDown = false;
  expect(await health()).toBe(200);
});
