import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "#support/browser/site";

export const CUSTOMERS = [
  ["Alder Timber", "Bath"],
  ["Harbour Mills", "Hull"],
  ["Harbour Mills", "Leeds"],
  ["Juniper Glass", "Derby"],
  ["Kestrel Paper", "York"],
].map(([name, city], at) => ({ id: at + 1, name, city, manager_id: 1, credit_limit: 1000 }));

/** More than one page of suggestions, so a late one is found only by asking the server. */
const MANAGERS = Array.from({ length: 60 }, (_, at) => ({ id: at + 1, name: `Manager ${at + 1}` }));

const DELAYS = { list: 1500, record: 3000, write: 2000 };
const MAX_LIMIT = 50_000;
const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-methods": "*",
  "access-control-allow-headers": "*",
  "access-control-expose-headers": "*",
};

const json = (body, status = 200, headers = {}) => Response.json(body, { status, headers: { ...CORS, ...headers } });

function list(records, query) {
  const { q = "", id: ids } = JSON.parse(query.get("filter") ?? "{}");
  const [first, last] = JSON.parse(query.get("range")) ?? [0, records.length];
  const found = records.filter(({ id, name }) => name.includes(q) && (!ids || ids.includes(id)));
  return json(found.slice(first, last + 1), 200, { "content-range": `records ${first}-${last}/${found.length}` });
}

function write(records, method, id, body) {
  if (body?.credit_limit > MAX_LIMIT) return json({ message: "A limit this high needs a director's signature." }, 422);
  if (method === "POST") {
    records.push({ ...body, id: records.at(-1).id + 1 });
    return json(records.at(-1), 201);
  }
  const at = records.findIndex((record) => record.id === id);
  if (at < 0) return json({ message: "There is no such record." }, 404);
  return json(method === "DELETE" ? records.splice(at, 1)[0] : Object.assign(records[at], body));
}

/** A slow server for ra-data-simple-rest. `customers` is its data, `writes` lists each write as it arrives, and `accepted` the ids of those that it took. */
export async function serveRest({ customers = CUSTOMERS, delays = DELAYS } = {}) {
  const data = structuredClone({ customers, managers: MANAGERS });
  const accepted = [];
  const writes = [];
  const server = await listen(async (request) => {
    const { method } = request;
    const { pathname, searchParams } = new URL(request.url);
    const [, resource, id] = pathname.split("/");
    const records = data[resource];
    if (method === "OPTIONS") return new Response(null, { headers: CORS });
    if (method === "GET") {
      await sleep(id ? delays.record : delays.list);
      return id ? json(records.find((record) => record.id === Number(id))) : list(records, searchParams);
    }
    writes.push(`${method} ${pathname}`);
    const body = method === "DELETE" ? undefined : await request.json();
    await sleep(delays.write);
    const response = write(records, method, Number(id), body);
    if (response.ok) accepted.push(Number(id));
    return response;
  });
  return { ...server, customers: data.customers, writes, accepted };
}
