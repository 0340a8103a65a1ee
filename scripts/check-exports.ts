// Names every export of a public entry that no page of the docs mentions.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith(".md"),
);
const code = pages.flatMap((page) => readFileSync(page, "utf8").match(/^```.*?^```|`[^`\n]+`/gms) ?? []);
const mentioned = new Set(code.join(" ").match(/\w+/g));

/** Reads the built declarations, in which every export has one of three forms. */
function exportsOf(file: string): string[] {
  const text = readFileSync(file, "utf8");
  const declared = text.matchAll(/^export (?:declare )?(?:function|const|class|interface|type) (\w+)/gm);
  const lists = [...text.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, list = ""]) => list.split(","));
  const others = [...text.matchAll(/^export \* from "(.+)\.js"/gm)].map(([, path]) =>
    join(dirname(file), `${path}.d.ts`),
  );
  return [
    ...Array.from(declared, ([, name = ""]) => name),
    ...lists.flatMap((item) => item.match(/\w+(?=\s*$)/) ?? []),
    ...others.flatMap(exportsOf),
  ];
}

const entries: Record<string, string | { types: string }> = JSON.parse(readFileSync("package.json", "utf8")).exports;
let count = 0;
for (const [entry, target] of Object.entries(entries)) {
  const file = typeof target === "string" ? target.replace(/\.js$/, ".d.ts") : target.types;
  if (!file.endsWith(".d.ts") || !existsSync(file)) continue;
  const names = exportsOf(file);
  const missing = names.filter((name) => !mentioned.has(name));
  count += names.length;
  if (!missing.length) continue;
  console.error(`sightline${entry.slice(1)} exports what the docs do not mention: ${missing.join(", ")}`);
  process.exitCode = 1;
}
if (!count) throw new Error("No exports were found. Run `npm run build` first.");
console.log(`${count} exports were checked against the docs`);
