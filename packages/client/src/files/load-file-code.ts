export function loadFileCode(): Promise<typeof import("./file-code.js")> {
  return import("./file-code.js");
}
