import { DECLARED_DOMAIN, type DeclaredDomains, DOMAIN_LISTS } from "#core/wire/mcp-apps";

/** Cookies go by host, whatever the scheme and port. */
function reaches(domain: string, host: string): boolean {
  const declared = DECLARED_DOMAIN.exec(domain)?.[1]?.toLowerCase();
  return !declared || (declared.startsWith("*") ? host.endsWith(declared.slice(1)) : host === declared);
}

/** The frame's address, with the domains that the view declared, less any that would reach the app or its Runtime. */
export function frameAddress(route: string, domains: DeclaredDomains, page: string): string {
  const url = new URL(route, page);
  const own = [url.hostname, new URL(page).hostname];
  for (const list of DOMAIN_LISTS) {
    for (const domain of domains[list]) {
      if (!own.some((host) => reaches(domain, host))) url.searchParams.append(list, domain);
    }
  }
  return url.href;
}
