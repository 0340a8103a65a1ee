import { fileURLToPath } from "node:url";
import { build, type Rolldown } from "vite";
import { markedLexer } from "../../../scripts/marked-lexer.js";
import { sourceAliases } from "../../../scripts/source-aliases.js";

export type Output = Rolldown.RolldownOutput["output"];

const root = fileURLToPath(new URL("../", import.meta.url));

/** A production build of a file in `pages`, whose first output is its entry. */
export async function buildPage(file: string, options: { minify: boolean; external?: RegExp }): Promise<Output> {
  const result = await build({
    configFile: false,
    logLevel: "error",
    root,
    base: `/${file}/`,
    // As in the published package. A peer has its own copy of marked.
    plugins: file.startsWith("sightline") ? [markedLexer] : [],
    resolve: { alias: sourceAliases, dedupe: ["react", "react-dom"] },
    build: {
      write: false,
      minify: options.minify,
      cssCodeSplit: false,
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: `${root}pages/${file}`,
        external: options.external,
        preserveEntrySignatures: "allow-extension",
      },
    },
  });
  return (result as Rolldown.RolldownOutput).output;
}
