import { type MouseEvent, type ReactNode, useSyncExternalStore } from "react";

/** The navigation, and the copilot's map of the app. */
export const PAGES = [
  { path: "/", title: "Orders", description: "Revenue, filters, new orders and the export" },
  { path: "/invoices", title: "Invoices", description: "Open invoices with their due dates, and new ones" },
  { path: "/news", title: "News", description: "The draft of the newsletter" },
  { path: "/settings", title: "Settings", description: "The currency of invoices" },
  { path: "/help", title: "Help" },
] as const;

export type Route = (typeof PAGES)[number]["path"];

export function navigate(path: string): void {
  const url = new URL(path, location.href);
  // The query holds the Lab's switches.
  url.search = location.search;
  history.pushState(null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

function subscribe(listener: () => void): () => void {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}

export function useRoute(): Route {
  return useSyncExternalStore(subscribe, () => PAGES.find(({ path }) => path === location.pathname)?.path ?? "/");
}

export function Navigation(): ReactNode {
  const route = useRoute();

  function go(event: MouseEvent<HTMLAnchorElement>): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    navigate(event.currentTarget.pathname);
  }

  return (
    <nav className="pages" aria-label="Pages">
      {PAGES.map(({ path, title }) => (
        <a key={path} href={path + location.search} aria-current={path === route ? "page" : undefined} onClick={go}>
          {title}
        </a>
      ))}
    </nav>
  );
}
