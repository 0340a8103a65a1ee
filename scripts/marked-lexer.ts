// marked is one file, from which a bundler can drop nothing. We use only its lexer, and only for GitHub's dialect.
import { type ESTree, type Plugin, parseSync } from "vite";

/** What `markdown/dialect.ts` always asks for. With these fixed, a minifier drops the other dialects' branches. */
const FIXED: [RegExp, string][] = [
  [/this\.options\.pedantic\b/g, "false"],
  [/this\.options\.gfm\b/g, "true"],
  [/,pedantic:[\w$]+\}/g, "}"],
];

/** The keys of its table of patterns are long, and nothing outside the file reads them. */
function withShortNames(code: string): string {
  const names = [...code.matchAll(/[{,]([a-z]+[A-Z]\w+):\//g)].map(([, name]) => name);
  return code.replace(/\w+/g, (word) => (names.includes(word) ? `$${names.indexOf(word).toString(36)}_` : word));
}

/**
 * marked's module as declarations alone, each of which may be dropped if nothing uses it. Its other statements only
 * set up the function `marked`.
 */
export function droppable(module: string): string {
  const code = FIXED.reduce((text, [pattern, value]) => text.replace(pattern, value), withShortNames(module));
  const text = ({ start, end }: ESTree.Span): string => code.slice(start, end);
  const declare = ({ id, init }: ESTree.VariableDeclarator): string =>
    `var ${text(id)} = /* @__PURE__ */ (() => (${init && text(init)}))();`;
  return parseSync("marked.js", code)
    .program.body.flatMap((statement) => {
      if (statement.type === "VariableDeclaration") return statement.declarations.map(declare);
      return statement.type === "ExpressionStatement" ? [] : text(statement);
    })
    .join("\n");
}

export const markedLexer: Plugin = {
  name: "marked-lexer",
  transform: { filter: { id: /\/marked\.esm\.js$/ }, handler: droppable },
};
