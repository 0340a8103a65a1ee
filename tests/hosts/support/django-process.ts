import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const cwd = resolve("tests/hosts/django");
const python = join(cwd, ".venv/bin/python");

/** The project in `tests/hosts/django`, with a new database. Each page and search takes `delay` milliseconds. */
export async function startDjango({ delay = 1500, language = "en-us" } = {}) {
  if (!existsSync(python)) throw new Error("Django is not installed. Run `tests/hosts/install.sh`.");
  const folder = mkdtempSync(join(tmpdir(), "sightline-django-"));
  const env = { DATA_FOLDER: folder, DELAY_MS: `${delay}`, SITE_LANGUAGE: language };
  const child = spawn(python, ["serve.py"], { cwd, env });
  const closed = once(child, "close").finally(() => rmSync(folder, { recursive: true }));
  let log = "";
  child.stderr.on("data", (data) => (log += data));
  const [port] = await Promise.race([
    once(child.stdout, "data"),
    closed.then(() => Promise.reject(new Error(`Django did not start:\n${log}`))),
  ]);
  return {
    url: `http://127.0.0.1:${Number(port)}`,
    query: (sql) => JSON.parse(execFileSync(python, ["query.py", join(folder, "shop.sqlite3"), sql], { cwd })),
    storedFile: (name) => readFileSync(join(folder, "media", name)),
    async close() {
      child.kill();
      await closed;
    },
  };
}
