import { snapdom } from "@zumer/snapdom";
import { capture } from "#client/page/picture/capture";
// Loaded beforehand, like snapdom, so that neither side's time includes a download.
import "#client/page/picture/draw-page";
import { buildDashboard } from "./dashboard.js";

declare global {
  interface Window {
    timeCaptures(library: keyof typeof libraries, count: number): Promise<number[]>;
  }
}

const libraries = {
  sightline: async (): Promise<Blob> => (await capture()).blob,
  snapdom: (): Promise<Blob> =>
    snapdom.toBlob(document.documentElement, { clip: "viewport", invalidate: true, type: "jpeg", quality: 0.85 }),
};

window.timeCaptures = async (library, count) => {
  await buildDashboard();
  document.querySelector("form")?.setAttribute("data-copilot-mask", "");
  const times: number[] = [];
  for (let index = 0; index < count; index++) {
    // A page that has not changed could be answered from a cache.
    for (const figure of document.querySelectorAll(".kpi b")) figure.textContent = String(1000 + index);
    await new Promise((resolve) => setTimeout(resolve, 200));
    const start = performance.now();
    const blob = await libraries[library]();
    times.push(performance.now() - start);
    if (!/^image.(png|jpeg)$/.test(blob.type) || blob.size < 10_000)
      throw new Error(`${library} drew no picture of the page.`);
  }
  return times;
};
