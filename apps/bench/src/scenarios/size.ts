import { gzipSync } from "node:zlib";
import { buildPage } from "../build.js";
import { CONTENDERS, type Contender } from "../contenders.js";
import type { Figures } from "../tab.js";

/** Gzipped kB of JavaScript that loads with the page, without React and the capture library. */
export async function measureSize(contender: Contender): Promise<Figures> {
  const file = contender === "sightline" ? "sightline-size.ts" : CONTENDERS[contender].file;
  const output = await buildPage(file, { minify: true, external: /^(react|react-dom|@zumer\/snapdom)($|\/)/ });
  const chunks = output.filter((part) => part.type === "chunk");
  const upFront = new Set([output[0]]);
  for (const { imports } of upFront) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) upFront.add(chunk);
  }
  const kB = (parts: typeof chunks): number => parts.reduce((sum, { code }) => sum + gzipSync(code).length, 0) / 1000;
  return { upFront: kB([...upFront]) };
}
