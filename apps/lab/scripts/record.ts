// Records the demo importing invoices, for the README. It needs ffmpeg: npx tsx apps/lab/scripts/record.ts
import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, type Locator, type Page } from "@playwright/test";
import { findChromium } from "../../../scripts/chromium.mjs";
import { startLab } from "../server/start-lab.js";

const OUTPUT = fileURLToPath(new URL("../../../docs/images/job.gif", import.meta.url));
const REQUEST = "Import a sheet of invoices";
const MAX_SECONDS = 20;
const LAST_FRAME_SECONDS = 3;
const TO_GIF =
  "fps=8,scale=900:-1:flags=lanczos,split[a][b];[a]palettegen=max_colors=96[p];[b][p]paletteuse=dither=none:diff_mode=rectangle";

/** The pauses give a viewer time to read. */
async function play(page: Page): Promise<void> {
  const button = (name: string): Locator => page.getByRole("button", { name, exact: true });
  async function press(name: string, pauseMs: number): Promise<void> {
    await button(name).hover();
    await page.waitForTimeout(pauseMs);
    await button(name).click();
  }
  await press(REQUEST, 1200);
  await press("Approve", 4000);
  await press("Skip this row", 3000);
  await page.getByRole("log").getByText("The card has each row's outcome.").waitFor();
  await page.waitForTimeout(500);
}

async function record(folder: string): Promise<string> {
  const lab = await startLab({ port: 0, env: {}, dataDir: folder });
  const browser = await chromium.launch({ executablePath: findChromium() });
  const frames: { file: string; at: number }[] = [];
  const written: Promise<void>[] = [];
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
    page.setDefaultTimeout(120_000);
    await page.goto(`${lab.url}/invoices?form=sidebar&theme=light`);
    await page.getByText("Sample sheet").waitFor();
    // The development server compiles each part when it is first asked for, which a built app does not.
    for (const name of [REQUEST, "Deny", "New chat"]) await page.getByRole("button", { name, exact: true }).click();
    await page.getByRole("button", { name: REQUEST }).waitFor();
    const session = await page.context().newCDPSession(page);
    session.on("Page.screencastFrame", ({ data, metadata, sessionId }) => {
      const file = join(folder, `${frames.length}.png`);
      frames.push({ file, at: metadata.timestamp ?? 0 });
      written.push(writeFile(file, data, "base64"));
      // The last frames arrive as the browser closes.
      session.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
    });
    await session.send("Page.startScreencast", { format: "png" });
    await play(page);
  } finally {
    await Promise.all([browser.close(), lab.close(), ...written]);
  }
  const speed = Math.max(1, ((frames.at(-1)?.at ?? 0) - (frames[0]?.at ?? 0)) / MAX_SECONDS);
  const entries = frames.map(({ file, at }, index) => {
    const next = frames[index + 1];
    return `file ${file}\nduration ${next ? (next.at - at) / speed : LAST_FRAME_SECONDS}`;
  });
  return [...entries, `file ${frames.at(-1)?.file}`].join("\n");
}

const folder = await mkdtemp(join(tmpdir(), "sightline-recording-"));
try {
  const list = join(folder, "frames.txt");
  await writeFile(list, await record(folder));
  execFileSync("ffmpeg", ["-v", "error", "-y", "-f", "concat", "-safe", "0", "-i", list, "-vf", TO_GIF, OUTPUT]);
} finally {
  await rm(folder, { recursive: true });
}
