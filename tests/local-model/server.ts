import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const home = resolve(".data/local-model");
const models = join(home, "models");
const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

const MODELS = {
  chat: ["--model", join(models, "chat.gguf"), "--chat-template-file", beside("tools.jinja")],
  vision: ["--model", join(models, "vision.gguf"), "--mmproj", join(models, "image-encoder.gguf")],
};

export interface LocalServer {
  baseURL: string;
  isOllama?: boolean;
  stop(): Promise<void>;
}

/** Installs llama.cpp, Ollama and the models, unless they are there. It needs micromamba and Python 3.10 or later. */
export function install(): void {
  mkdirSync(home, { recursive: true });
  for (const name of ["llama.cpp", "ollama"].filter((one) => !existsSync(join(home, one, "bin")))) {
    const build = process.platform === "linux" ? `${name}=*=cpu*` : name;
    run("micromamba", "create", "-yq", "-p", join(home, name), "--override-channels", "-c", "conda-forge", build);
  }
  if (existsSync(models)) return;
  const python = join(home, "python/bin/python");
  const unfinished = `${models}.unfinished`;
  mkdirSync(unfinished, { recursive: true });
  run("python3", "-m", "venv", join(home, "python"));
  run(python, "-m", "pip", "install", "-q", "gguf~=0.19.0", "huggingface-hub", "safetensors");
  run(python, beside("convert.py"), unfinished);
  renameSync(unfinished, models);
}

/** Starts llama.cpp's server on loopback, with one thread. */
export async function start(model: keyof typeof MODELS, contextTokens: number): Promise<LocalServer> {
  const port = await freePort();
  const settings = `--host 127.0.0.1 --port ${port} --ctx-size ${contextTokens} --threads 1 --parallel 1 --no-warmup`;
  const env = { OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };
  return serve(model, port, [join(home, "llama.cpp/bin/llama-server"), ...MODELS[model], ...settings.split(" ")], env);
}

/** Starts Ollama on loopback, with the chat model as "chat". */
export async function startOllama(contextTokens: number): Promise<LocalServer> {
  const port = await freePort();
  const program = join(home, "ollama/bin/ollama");
  const env = {
    HOME: home,
    OLLAMA_HOST: `127.0.0.1:${port}`,
    OLLAMA_CONTEXT_LENGTH: String(contextTokens),
    OLLAMA_NO_CLOUD: "1",
  };
  const server = await serve("ollama", port, [program, "serve"], env);
  const modelfile = join(home, "Modelfile");
  writeFileSync(
    modelfile,
    `FROM ./models/chat.gguf\nPARAMETER num_thread 1\nTEMPLATE """${readFileSync(beside("tools.gotmpl"))}"""`,
  );
  execFileSync(program, ["create", "chat", "--file", modelfile], { env, stdio: "pipe" });
  return { ...server, isOllama: true };
}

async function serve(name: string, port: number, [program = "", ...args]: string[], env: object): Promise<LocalServer> {
  const logPath = join(home, `${name}.log`);
  const log = openSync(logPath, "w");
  const server = spawn(program, args, { stdio: ["ignore", log, log], env: { ...process.env, ...env } });
  const exited = once(server, "exit");
  process.on("exit", () => server.kill());

  const address = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${address}/v1/models`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || server.signalCode) throw new Error(`The server ended. See ${logPath}.`);
    await sleep(200);
  }
  return {
    baseURL: `${address}/v1`,
    async stop() {
      server.kill();
      await exited;
    },
  };
}

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { stdio: "inherit" });
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
