import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getMimeType } from "hono/utils/mime";
import { listen } from "#support/browser/site";
import { mockRuntime } from "#support/runtime/mock-runtime";
import { startDjango } from "./django-process.js";

function embedFile(embed, pathname) {
  return new Response(readFileSync(join(embed, basename(pathname))), {
    headers: { "content-type": getMimeType(pathname), "cache-control": "max-age=600" },
  });
}

/** The body is read whole, because Django's server takes none without a length. */
async function forward(request, origin) {
  const { host, pathname, search } = new URL(request.url);
  return fetch(origin + pathname + search, {
    method: request.method,
    headers: [...request.headers, ["x-forwarded-host", host]],
    body: request.method === "POST" ? await request.arrayBuffer() : undefined,
    redirect: "manual",
  });
}

/**
 * Django's admin at `${url}/admin/`, with the built embed and a Runtime on this mock provider, all on one origin.
 * `embed` is the folder of another build, and `model` takes the mock's place. `wait` gives more milliseconds for a page.
 * The other options and members are those of `startDjango`.
 */
export async function serveDjangoAdmin(mock, { embed = resolve("dist/embed"), model, wait, ...options }) {
  if (!existsSync(embed)) throw new Error("The embed is not built. Run `npm run build`.");
  const django = await startDjango(options);
  const { runtime } = mockRuntime({ mock, ...(model && { model }) });
  const site = await listen(async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith("/api/")) return runtime.fetch(request);
    if (pathname.startsWith("/embed/")) return embedFile(embed, pathname);
    if (wait && !/^\/static\/|jsi18n/.test(pathname)) await sleep(wait());
    return forward(request, django.url);
  });
  return {
    ...django,
    url: site.url,
    close() {
      site.close();
      return django.close();
    },
  };
}
