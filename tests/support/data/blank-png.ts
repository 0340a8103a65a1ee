import { PNG } from "pngjs";

export function png(width = 2, height = 2, padding = 0) {
  return Buffer.concat([PNG.sync.write(new PNG({ width, height })), Buffer.alloc(padding)]).toString("base64");
}
