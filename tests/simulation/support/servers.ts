// Two real Runtimes behind a load balancer, with a database and a network that can fail.
import { mockRuntime } from "#support/runtime/mock-runtime";
import { currentActor, never } from "./clock.js";

/** `fault` is "down" (calls fail), or "silent" (they get no answer, and some take effect). */
export function createDatabase(clock, adapter) {
  const database = { adapter, fault: undefined, storage: {} };
  for (const [name, method] of Object.entries(adapter)) {
    database.storage[name] = async (...args) => {
      const caller = currentActor();
      if (!caller.alive) return never();
      await clock.sleep(clock.random.between(1, 4));
      const { fault } = database;
      if (fault === "down") throw new Error('role "app" cannot connect');
      const answer = fault && clock.random.chance(0.5) ? undefined : await clock.inRealTime(() => method(...args));
      await clock.sleep(1);
      return fault || !caller.alive ? never() : answer;
    };
  }
  return database;
}

export function createServers(clock, options) {
  const { random } = clock;
  const connections = new Set();

  function start() {
    const instance = clock.createActor();
    return Object.assign(instance, { runtime: mockRuntime(options).runtime });
  }

  /** The server learns of it after `delay`, as when a network changes under a connection. */
  function cut(matches, delay = 0) {
    for (const connection of connections) if (matches(connection)) connection.cut(delay);
  }

  async function serve(connection, url, init, { resolve, reject }) {
    const { instance } = connection;
    const hangUp = new AbortController();
    let output;
    connection.cut = (delay) => {
      connections.delete(connection);
      reject(new TypeError("fetch failed"));
      output?.error(new TypeError("terminated"));
      clock.schedule(instance, () => hangUp.abort(), delay);
    };
    connections.add(connection);
    const leave = () => connections.has(connection) && connection.cut(2);
    AbortSignal.any(init.signal ? [init.signal] : []).addEventListener("abort", leave);

    await clock.sleep(random.between(2, 20));
    // A request that is cut off on its way may still arrive.
    if (!instance.alive || (!connections.has(connection) && random.chance(0.5))) return;
    const response = await instance.run(() =>
      instance.runtime.fetch(new Request(url, { ...init, signal: hangUp.signal })),
    );
    const isStream = response.headers.get("content-type") === "text/event-stream";
    const whole = isStream ? undefined : await response.arrayBuffer();
    await clock.sleep(random.between(2, 20));
    if (!connections.has(connection)) return;
    resolve(
      new Response(
        whole ?? new ReadableStream({ start: (controller) => (output = controller), cancel: leave }),
        response,
      ),
    );
    for await (const chunk of isStream ? response.body : []) {
      await clock.sleep(random.between(0, 3));
      if (connections.has(connection)) output.enqueue(chunk);
    }
    if (connections.delete(connection)) output?.close();
  }

  const servers = {
    instances: [start(), start()],
    /** Which instance gets a request. */
    route: () => random.pick(servers.instances),
    cut,
    restart(at) {
      const old = servers.instances[at];
      old.alive = false;
      servers.instances[at] = start();
      cut(({ instance }) => instance === old);
    },
    fetchFor: (page, link) => (url, init) =>
      new Promise((resolve, reject) => {
        if (!page.alive) return;
        link.requests.push({ url, body: init.body ?? "" });
        if (link.offline || init.signal?.aborted) return reject(new TypeError("fetch failed"));
        const status = link.proxy?.(url, init.body ?? "");
        if (status === "silent") return init.signal.addEventListener("abort", () => reject(init.signal.reason));
        if (status) return resolve(new Response("Refused by a proxy", { status }));
        void serve({ page, instance: servers.route() }, url, init, { resolve, reject });
      }),
  };
  return servers;
}
