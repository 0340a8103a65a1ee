import { hostNavigate, mappedPage } from "../../../app-map/pages.js";
import { send } from "../../activity/motion.js";
import { confirm, type StepContext, StepFailure } from "../step-context.js";

export const LED_ELSEWHERE = "The app showed another page in its place.";

/** A whole address of this origin, or a fragment of this page, as a path. */
export function asPath(value: string): string {
  const { origin, pathname, search } = location;
  if (value.startsWith("#")) return pathname + search + value;
  return value.startsWith(`${origin}/`) ? value.slice(origin.length) : value;
}

/** A browser drops tabs from an address, resolves its dots, and takes "//" or a backslash for the start of another site's. */
export function addressProblem(path: string): string | false {
  // A router may keep its own path in the fragment.
  const routes = path.replace(/\?[^#]*/g, "");
  const isPlain = path.startsWith("/") && !/[\\\p{Cc}]/u.test(path) && !/\/\/|\/(\.|%2e){1,2}\s*($|[/#])/i.test(routes);
  return (
    !isPlain && 'go_to needs a path of this site as its "value", such as /customers, with no "//", "\\", "." or "..".'
  );
}

export function isMappedPage(path: string): boolean {
  return !path.includes("?") && mappedPage(path) !== undefined;
}

/** A router may keep its query in the fragment. */
function queryOf(address: string): URLSearchParams {
  return new URLSearchParams(address.match(/(?<=\?)[^#]*/g)?.join("&"));
}

/** An app may add to an address, as with a language, a slash or a first tab. `?id=7` is not reached at `?id=6`. */
export function hasArrived(path: string): boolean {
  const { pathname, hash, href } = new URL(path, location.origin);
  const query = queryOf(location.href);
  if ([...queryOf(href)].some(([name, value]) => query.has(name) && !query.getAll(name).includes(value))) return false;
  const holds = (shown: string, wanted: string): boolean =>
    `${shown.replace(/\?.*/, "")}/`.includes(`${wanted.replace(/\?.*/, "").replace(/\/$/, "")}/`);
  return (
    holds(location.pathname + location.hash.replace(/^#!?(?=\/)|^#.*/, ""), pathname) &&
    (!/^#!?\//.test(hash) || holds(location.hash, hash))
  );
}

export function isOpen(path: string): boolean {
  return new URL(path, location.origin).href === location.href;
}

export function loadsPage(path: string): boolean {
  const [page, fragment] = new URL(path, location.origin).href.split("#");
  return !hostNavigate() && !isOpen(path) && (fragment === undefined || page !== location.href.split("#")[0]);
}

export function openPage(path: string): unknown {
  const navigate = hostNavigate();
  return navigate ? navigate(path) : location.assign(path);
}

export async function goTo(path: string, context: StepContext): Promise<void> {
  if (isOpen(path)) return;
  const from = location.href;
  let hasLeft = false;
  await send(() => {
    const opening = openPage(path);
    // A list may put its remembered filter back at once, and so be at the address where it was.
    hasLeft = location.href !== from;
    return opening;
  });
  // A router may answer with the address that is open. A load takes this page away before the wait is over.
  const hasAnswered = (): boolean =>
    hasLeft || location.href !== from || (hostNavigate() !== undefined && hasArrived(path));
  await confirm(hasAnswered, context, "The app did not open that page.");
  if (!hasArrived(path)) throw new StepFailure(LED_ELSEWHERE);
}
