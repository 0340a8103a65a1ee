// Starts a browser behind its WebDriver server, with a profile that is thrown away.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { listen } from "#support/browser/site";

/** Firefox calls home in many ways. Pages are served by IP address, so it can do without names altogether. */
const QUIET_FIREFOX = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.search.update": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.unified": false,
};

const DRIVERS = {
  firefox: {
    program: "geckodriver",
    capabilities: { "moz:firefoxOptions": { args: ["-headless"], prefs: QUIET_FIREFOX } },
  },
  // Its MiniBrowser has no updates, telemetry or other traffic of its own.
  webkit: { program: "WebKitWebDriver", capabilities: {} },
};

/** Keeps the browsers off the desktop's services and away from a graphics card. */
const ENVIRONMENT = {
  DBUS_SESSION_BUS_ADDRESS: "disabled:",
  GDK_BACKEND: "x11",
  GIO_USE_PROXY_RESOLVER: "dummy",
  GSETTINGS_BACKEND: "memory",
  MOZ_CRASHREPORTER_DISABLE: "1",
  NO_AT_BRIDGE: "1",
  WEBKIT_DISABLE_COMPOSITING_MODE: "1",
};

async function freePort() {
  const { url, close } = await listen(() => new Response());
  close();
  return new URL(url).port;
}

async function request(url, method, body) {
  const response = await fetch(url, {
    method,
    signal: AbortSignal.timeout(90_000),
    headers: { "content-type": "application/json" },
    body: method === "POST" ? JSON.stringify(body ?? {}) : undefined,
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message} (${method} ${url})`);
  return value;
}

/** Calls `use` with a function that sends one WebDriver command, and then ends all that it started. */
export async function withBrowser(engine, use) {
  const { program, capabilities } = DRIVERS[engine];
  const port = await freePort();
  const home = mkdtempSync(join(tmpdir(), "sightline-"));
  const folders = { HOME: home, TMPDIR: home, XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  // In a process group of its own, so that one signal also reaches a browser that hangs.
  const driver = spawn(program, ["--host=127.0.0.1", `--port=${port}`], {
    detached: true,
    env: { ...process.env, ...ENVIRONMENT, ...folders },
    stdio: process.env.DRIVER_LOG ? "inherit" : "ignore",
  });
  await once(driver, "spawn");
  const exited = once(driver, "exit");
  const kill = () => process.kill(-driver.pid, "SIGKILL");
  process.once("exit", kill);
  try {
    const server = `http://127.0.0.1:${port}`;
    await expect(() => request(`${server}/status`, "GET")).toPass({ timeout: 60_000 });
    const session = await request(`${server}/session`, "POST", {
      capabilities: { alwaysMatch: { ...capabilities, timeouts: { script: 60_000 } } },
    });
    console.log(`${session.capabilities.browserName} ${session.capabilities.browserVersion}`);
    await use((method, path, body) => request(`${server}/session/${session.sessionId}${path}`, method, body));
  } finally {
    process.off("exit", kill);
    kill();
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
