// What a person does in a browser, as WebDriver commands. Clicks and keys are the browser's own, not a script's.
import { expect } from "@playwright/test";

export const ENTER = "\uE007";
export const ESCAPE = "\uE00C";

/** Runs in the page. The last match, if it is enabled, uncovered and has stopped moving; otherwise why not. */
async function findReady(selector, name) {
  const element = [...document.querySelectorAll(selector)].findLast(
    (one) => one.checkVisibility() && (!name || (one.ariaLabel ?? one.textContent.trim()) === name),
  );
  if (!element) return "missing";
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  const before = element.getBoundingClientRect();
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
  const { x, y, width, height } = element.getBoundingClientRect();
  if (element.disabled) return "disabled";
  if (x !== before.x || y !== before.y) return "moving";
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ? element : "covered";
}

export function createBrowser(command) {
  const run = (code, ...args) => command("POST", "/execute/sync", { script: `return (${code})(...arguments)`, args });

  async function reach(selector, name = "") {
    let found;
    const look = async () => {
      found = await run(findReady, selector, name);
      return typeof found === "string" ? found : "ready";
    };
    await expect.poll(look, { message: `${selector} ${name}`, intervals: [100] }).toBe("ready");
    return Object.values(found)[0];
  }

  async function visit(url) {
    await command("POST", "/window/rect", { width: 1280, height: 900 });
    await command("POST", "/url", { url });
  }

  const switchTo = (handle) => command("POST", "/window", { handle });

  return {
    run,
    reach,
    visit,
    switchTo,
    reload: () => command("POST", "/refresh"),
    currentTab: () => command("GET", "/window"),
    screenshot: async () => Buffer.from(await command("GET", "/screenshot"), "base64"),
    click: async (selector, name) => command("POST", `/element/${await reach(selector, name)}/click`),
    /** Keys go wherever the focus is, so a focus trap stops them as it would a person's. */
    press(keys) {
      const actions = [...keys].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      return command("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    async openTab(url) {
      // In a window of its own: WebKitGTK draws no frames in a tab that its driver opens.
      const { handle } = await command("POST", "/window/new", { type: "window" });
      await switchTo(handle);
      await visit(url);
      return handle;
    },
    /** Calls `inspect` in each tab, and leaves one blank tab. */
    async closeTabs(inspect) {
      const handles = await command("GET", "/window/handles");
      for (const handle of handles) {
        await switchTo(handle);
        await inspect();
        if (handle === handles.at(-1)) await command("POST", "/url", { url: "about:blank" });
        else await command("DELETE", "/window");
      }
    },
  };
}
