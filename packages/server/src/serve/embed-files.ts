import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { extname, join, sep } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

const TYPES: Record<string, string> = {
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".wasm": "application/wasm",
  ".md": "text/plain; charset=utf-8",
};

/** The name of every other script holds a hash of its content. */
const ENTRY = "sightline.js";

interface EmbedFile {
  plain: Uint8Array<ArrayBuffer>;
  packed: Uint8Array<ArrayBuffer>;
  etag: string;
}

/** Answers for the files that the folder has now. A request's path only picks one of them, and never reaches the disk. */
export async function embedFiles(folder: string): Promise<(name: string, request: Request) => Promise<Response>> {
  const listed = await readdir(folder, { recursive: true });
  const names = new Set(listed.filter((name) => extname(name) in TYPES).map((name) => name.replaceAll(sep, "/")));
  const loaded = new Map<string, EmbedFile>();

  return async (name, request) => {
    if (!names.has(name)) return new Response("The embed has no such file.", { status: 404 });
    const file = loaded.get(name) ?? (await load(join(folder, name)));
    loaded.set(name, file);
    const headers = new Headers({
      "content-type": TYPES[extname(name)] as string,
      "cache-control": name === ENTRY || name.endsWith(".md") ? "no-cache" : "public, max-age=31536000, immutable",
      etag: file.etag,
      vary: "accept-encoding",
      // A module script from another origin needs this. The files are the same for everyone.
      "access-control-allow-origin": "*",
      "x-content-type-options": "nosniff",
    });
    if (request.headers.get("if-none-match")?.includes(file.etag)) return new Response(null, { status: 304, headers });
    if (!/\bgzip\b/.test(request.headers.get("accept-encoding") ?? "")) return new Response(file.plain, { headers });
    headers.set("content-encoding", "gzip");
    return new Response(file.packed, { headers });
  };
}

async function load(path: string): Promise<EmbedFile> {
  const plain = await readFile(path);
  const etag = `W/"${createHash("sha256").update(plain).digest("base64url")}"`;
  return { plain, packed: await promisify(gzip)(plain), etag };
}
