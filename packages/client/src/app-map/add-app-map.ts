import type { Copilot } from "../copilot/api.js";
import { isOwnUi } from "../dom/flat-tree.js";
import { followReplyLinks } from "../dom/reply-links.js";
import type { ClientTool } from "../tools/client-tool.js";
import { toolSchema } from "../tools/tool-schema.js";
import { type AppMap, currentPage, describePage, hostNavigate, mappedPage, mappedPages, mountMap } from "./pages.js";

/** A map whose list is longer is only searched. Bytes follow tokens more closely than characters do, across scripts. */
const MAX_LISTED_BYTES = 1000;

function describeMap(): string {
  const pages = mappedPages();
  const list = pages.map(describePage).join("\n");
  const isShort = new TextEncoder().encode(list).length <= MAX_LISTED_BYTES;
  return (
    "Search the app's pages by keywords, to learn where something is. It does not move the person. " +
    "Answer with a link, as [Title](/path). " +
    (isShort ? `There is no need to search for these, which are all of them:\n${list}` : `There are ${pages.length}.`)
  );
}

/** Tells the model of the app's pages, and offers `find_page` and `open_page`, until the returned function is called. */
export function addAppMap(copilot: Pick<Copilot, "registerTool">, map: AppMap): () => void {
  const unmount = mountMap(map);

  // A field that has been typed in, and is still on the page, may hold work that leaving would lose.
  let typedIn: Node[] = [];
  function noteTyping(event: Event): void {
    const field = event.composedPath()[0] as Node;
    if (!typedIn.includes(field) && !isOwnUi(field)) typedIn = [...typedIn.filter((one) => one.isConnected), field];
  }
  document.addEventListener("input", noteTyping, true);

  const findParameters = toolSchema({ query: { type: "string", description: "A few keywords." } }, ["query"]);
  const find_page: ClientTool<typeof findParameters, string> = {
    get description() {
      return describeMap();
    },
    parameters: findParameters,
    chatOnly: true,
    execute: async ({ query }) => (await import("./find-pages.js")).findPages(mappedPages(), query ?? ""),
    whereabouts() {
      const page = currentPage();
      return page && { description: "Open page, in the app's map", value: describePage({ ...page, description: "" }) };
    },
  };

  const openParameters = toolSchema(
    { path: { type: "string", description: "From the map, with a value for each :parameter." } },
    ["path"],
  );
  const open_page: ClientTool<typeof openParameters, string> = {
    description:
      "Take the person to a page of the app. Use it when they ask to go there, or their task needs that page. " +
      "If they only ask where something is, give a link.",
    parameters: openParameters,
    chatOnly: true,
    needsApproval: ({ path }) => Boolean(mappedPage(path ?? "")) && typedIn.some((field) => field.isConnected),
    execute: async ({ path }, context) => (await import("./open-page.js")).openMappedPage(path ?? "", context),
  };

  const undo = [
    unmount,
    () => document.removeEventListener("input", noteTyping, true),
    followReplyLinks(
      (path) => hostNavigate()?.(path),
      // Any other link keeps its new tab, since a page load could lose the chat or what the person has typed.
      (path) => Boolean(hostNavigate() && (mappedPage(path) ?? mappedPage(path.replace(/[?#].*/, "")))),
    ),
    copilot.registerTool("find_page", find_page),
    copilot.registerTool("open_page", open_page),
  ];
  return () => {
    for (const step of undo.splice(0)) step();
  };
}
