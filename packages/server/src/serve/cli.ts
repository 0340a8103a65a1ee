#!/usr/bin/env node
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { WrongSettings } from "./environment.js";
import { eraseFromDatabase } from "./erase-from-database.js";
import { startServer } from "./start-server.js";

// The build puts this file into dist/serve.
const inPackage = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const MANUAL = `The settings are environment variables, listed in ${inPackage("docs/serve.md")}`;

async function serve(): Promise<number> {
  const parent = process.ppid;
  const options = { environment: process.env, embedFolder: inPackage("dist/embed"), warn: console.error };
  const server = await startServer(options).catch((thrown) => {
    if (!(thrown instanceof WrongSettings)) throw thrown;
    console.error(`Sightline did not start.\n\n${thrown.message}\n\n${MANUAL}`);
  });
  if (!server) return 1;

  // The listeners stay, because a signal to a process group also comes a second time, passed on by npm.
  const stopping = new AbortController();
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => stopping.abort());
  // npx hands a signal to a shell, which may end without passing it on.
  if (process.env.npm_command === "exec") setInterval(() => process.ppid === parent || stopping.abort(), 250);
  console.log(`Sightline is listening on ${server.url}`);
  await once(stopping.signal, "abort");

  console.log("Sightline stops once the replies under way have finished.");
  if (await server.stop()) return 0;
  console.error("A reply took longer than SIGHTLINE_STOP_SECONDS, and was cut off.");
  return 1;
}

async function eraseUser(userId: string): Promise<number> {
  try {
    await eraseFromDatabase(process.env, userId);
  } catch (thrown) {
    if (!(thrown instanceof WrongSettings)) throw thrown;
    console.error(`The user was not erased.\n\n${thrown.message}`);
    return 1;
  }
  console.log("The database holds nothing of that user now.");
  return 0;
}

function explain(args: string[]): number {
  const wasAsked = args.some((arg) => ["--help", "-h", "help"].includes(arg));
  const usage = "Usage: sightline serve\n       sightline erase-user <id>";
  (wasAsked ? console.log : console.error)(`${usage}\n\nStarts a Runtime, or erases a user's saved chats. ${MANUAL}`);
  return wasAsked ? 0 : 2;
}

const args = process.argv.slice(2);
const [command, userId, ...more] = args;
if (command === "erase-user" && userId && userId !== "--help" && !more.length) process.exit(await eraseUser(userId));
process.exit(args.join(" ") === "serve" ? await serve() : explain(args));
