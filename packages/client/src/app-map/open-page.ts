import { untilAborted } from "#core/abort";
import { CopilotError } from "#core/errors";
import type { ClientToolContext } from "../tools/client-tool.js";
import { currentPage, hostNavigate, mappedPage } from "./pages.js";

/** How long a router is given to change the address, and a page to go. Either may have to ask a server first. */
const ROUTE_MS = 5000;
const LOAD_MS = 20_000;
const POLL_MS = 50;

/** The result of `open_page`. After a page load, the saved progress is. */
export async function openMappedPage(path: string, { saveProgress, signal }: ClientToolContext): Promise<string> {
  const page = mappedPage(path);
  if (!page) {
    const rule = "Use a path from the map, with a value for each :parameter and no query of your own.";
    throw new CopilotError("invalid_arguments", `${JSON.stringify(path)} is not a page of the app's map. ${rule}`);
  }
  const target = new URL(path, location.href);
  const before = location.href;
  if (target.href === before || location.hash === `#${path}`) return "That page is open already.";

  const navigate = hostNavigate();
  const loads = !navigate && !(target.hash && target.href.split("#")[0] === before.split("#")[0]);
  const text = `The browser went to ${path}.`;
  if (loads && !(await saveProgress({ text, continuesAfterLoad: true }))) {
    throw notOpened("this chat is not saved, and would be lost in the page load. Give the person a link.");
  }
  await untilAborted(async () => (navigate ? navigate(path) : location.assign(target)), signal);

  const hasArrived = (): boolean => location.href !== before;
  for (const end = Date.now() + (loads ? LOAD_MS : ROUTE_MS); !hasArrived() && Date.now() < end; ) {
    await untilAborted(() => new Promise((resolve) => setTimeout(resolve, POLL_MS)), signal);
  }
  if (!hasArrived()) throw notOpened("the address has not changed.");
  if (currentPage()?.path === page.path) return `Opened ${JSON.stringify(page.title)}.`;
  return "The address changed, but not to that of this page. The app may have led elsewhere.";
}

function notOpened(reason: string): CopilotError {
  return new CopilotError("tool_failed", `The page was not opened: ${reason}`);
}
