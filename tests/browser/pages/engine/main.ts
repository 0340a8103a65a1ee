import { browserStorage, createCopilot } from "sightline/client";
import { z } from "zod";

/** Red on the left and blue on the right, or seeded noise, which no format can compress. */
window.draw = ({ width, height, noise, type = "image/png" }) => {
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#f00";
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#00f";
  pen.fillRect(width / 2, 0, width, height);
  if (noise) {
    const pixels = new ImageData(width, height);
    let seed = 1;
    for (let at = 0; at < pixels.data.length; at++) {
      seed = Math.imul(seed, 1664525) + 1013904223;
      pixels.data[at] = at % 4 === 3 ? 255 : seed >>> 24;
    }
    pen.putImageData(pixels, 0, 0);
  }
  return canvas.convertToBlob({ type });
};

window.browserStorage = browserStorage;

window.start = (options) => {
  window.copilot = createCopilot({ runtimeUrl: "/api/copilot", ...options });
  window.copilot.registerTool("draw", {
    description: "Draw",
    parameters: z.object({ width: z.number(), height: z.number(), noise: z.boolean().optional() }),
    execute: async (args) => (await window.draw(args)).arrayBuffer(),
    toModelOutput: (data) => ({ type: "content", content: [{ type: "image", data }] }),
  });
};
