import { type MouseEvent, type ReactNode, useSyncExternalStore } from "react";

export const PAGES = { "/": "Orders", "/invoices": "Invoices", "/news": "News" } as const;

export type Route = keyof typeof PAGES;

function subscribe(listener: () => void): () => void {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}

export function useRoute(): Route {
  return useSyncExternalStore(subscribe, () => (location.pathname in PAGES ? (location.pathname as Route) : "/"));
}

export function Navigation(): ReactNode {
  const route = useRoute();

  function go(event: MouseEvent<HTMLAnchorElement>): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    // The query holds the Lab's switches.
    history.pushState(null, "", event.currentTarget.pathname + location.search);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  return (
    <nav className="pages" aria-label="Pages">
      {Object.entries(PAGES).map(([path, title]) => (
        <a key={path} href={path + location.search} aria-current={path === route ? "page" : undefined} onClick={go}>
          {title}
        </a>
      ))}
    </nav>
  );
}
