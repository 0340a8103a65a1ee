// Puts the libraries that are not installed with the package, and the workers, into the files of dist that import them.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, relative, resolve, sep } from "node:path";
import { build, type InlineConfig, type Plugin, type Rolldown } from "vite";
import { markedLexer } from "./marked-lexer.js";

const { name: self, dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const installed = [self, ...Object.keys({ ...dependencies, ...peerDependencies })];
const dist = resolve("dist");

function isProvided(specifier: string): boolean {
  const isIn = (name: string): boolean => specifier === name || specifier.startsWith(`${name}/`);
  return isBuiltin(specifier) || /^#(core|client)\//.test(specifier) || installed.some(isIn);
}

/** `?worker&inline` is Vite's own, and a host's bundler would not know it. */
function needsBundling(file: string): boolean {
  const imports = readFileSync(`dist/${file}`, "utf8").matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm);
  return [...imports].some(([, path = ""]) => path.includes("?worker") || !(path.startsWith(".") || isProvided(path)));
}

/** Our own files stay files of their own. A worker is built apart, without this, and so holds all that it needs. */
const keepOwnFiles: Plugin = {
  name: "keep-own-files",
  enforce: "pre",
  resolveId(specifier, importer) {
    if (!importer || specifier.includes("?worker")) return;
    if (isProvided(specifier)) return { id: specifier, external: true };
    if (resolve(importer).startsWith(dist) && specifier.startsWith("."))
      return { id: `own:${relative(dist, resolve(dirname(importer), specifier))}`, external: true };
  },
  // Rolldown's own relative paths are wrong when the output is not laid out like the entries' common folder.
  renderChunk: (code, { fileName }) =>
    code.replace(/"own:([^"]+)"/g, (_, path) => {
      const fromChunk = relative(dirname(fileName), path).replaceAll(sep, "/");
      return JSON.stringify(fromChunk.startsWith("../") ? fromChunk : `./${fromChunk}`);
    }),
};

function configFor(files: string[], isServer: boolean, notices: () => Plugin): InlineConfig {
  const entry = Object.fromEntries(files.map((file) => [file.slice(0, -3), resolve(dist, file)]));
  const output: Rolldown.OutputOptions = { entryFileNames: "[name].js", chunkFileNames: "bundled/[name]-[hash].js" };
  return {
    configFile: false,
    logLevel: "warn",
    plugins: [keepOwnFiles, markedLexer, notices()],
    ssr: { noExternal: true },
    worker: { plugins: () => [notices()], rolldownOptions: { output: { minify: true } } },
    build: {
      emptyOutDir: false,
      minify: false,
      target: "es2023",
      ssr: isServer,
      lib: { entry, formats: ["es"] },
      // An entry keeps its "use client", and nothing else here has one.
      rolldownOptions: { input: entry, output, checks: { moduleLevelDirective: false } },
    },
  };
}

export async function bundleLibraries(notices: () => Plugin): Promise<void> {
  const all = readdirSync("dist", { recursive: true, encoding: "utf8" });
  const files = all.filter((file) => file.endsWith(".js") && needsBundling(file));
  const forBrowsers = files.filter((file) => !file.startsWith("server"));
  if (forBrowsers.length) await build(configFor(forBrowsers, false, notices));
  // One by one, so that a library which needs Node shares no chunk with code that also runs at the edge.
  for (const file of files) if (!forBrowsers.includes(file)) await build(configFor([file], true, notices));
}

/** The workers and the detector of encodings import nothing, so the embed's copy serves both. That saves 4 MB. */
export function shareWithEmbed(): void {
  const ofEmbed = readdirSync("dist/embed");
  const detector = ofEmbed.find((file) => file.startsWith("guess-encoding-"));
  if (/\bimport[^;]*?["`']\.\//.test(readFileSync(`dist/embed/${detector}`, "utf8")))
    throw new Error("The detector of encodings imports a part of the embed, so the package cannot share it.");
  writeFileSync("dist/client/src/files/encoding/guess-encoding.js", `export * from "../../../../embed/${detector}";\n`);
  for (const file of readdirSync("dist/bundled")) {
    const name = /^.+\.worker-/.exec(file)?.[0];
    const copy = name && ofEmbed.find((other) => other.startsWith(name));
    if (copy) writeFileSync(`dist/bundled/${file}`, `export { default } from "../embed/${copy}";\n`);
  }
}
