// Type-checks every ts and tsx sample in the README, the docs and the files for coding assistants, each as a module of its own.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const folder = ".data/doc-samples";
const forAssistants = ["SKILL.md", "llms.txt"];
const guides = readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : []));
const pages = ["README.md", ...forAssistants, ...guides];

for (const page of forAssistants) {
  for (const [, path = ""] of readFileSync(page, "utf8").matchAll(/\]\(([^)#]+)/g)) {
    if (!existsSync(path)) throw new Error(`${page} links to ${path}, which does not exist.`);
  }
}

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
let count = 0;
for (const page of pages) {
  const text = readFileSync(page, "utf8");
  for (const match of text.matchAll(/^```(tsx?)\r?\n(.*?)^```/gms)) {
    // Padded, so that a reported line number is the page's own.
    const padding = "\n".repeat(text.slice(0, match.index).split("\n").length);
    writeFileSync(`${folder}/${basename(page)}.${++count}.${match[1]}`, `${padding}${match[2]}\nexport {};\n`);
  }
}
// Next.js is too large to install for one signature. The package tests build a real app with it.
writeFileSync(`${folder}/next.d.ts`, 'declare module "next/server" { function after(task: Promise<unknown>): void }');
const compilerOptions = { module: "preserve", moduleResolution: "bundler" };
writeFileSync(
  `${folder}/tsconfig.json`,
  JSON.stringify({ extends: "../../tsconfig.json", compilerOptions, include: ["*", "../../packages/**/*.d.ts"] }),
);

const { status } = spawnSync(`tsc -p ${folder}`, { shell: true, stdio: "inherit" });
console.log(`${count} samples in ${pages.length} pages ${status === 0 ? "type-check" : "were checked, with errors"}`);
process.exit(status ?? 1);
