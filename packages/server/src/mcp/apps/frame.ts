import { DECLARED_DOMAIN, type DeclaredDomains } from "#core/wire/mcp-apps";

/** Without `allow-same-origin`, each of the two frames has an origin of its own, and so no cookies and no storage. */
const SANDBOX = "allow-scripts allow-forms";

/**
 * The specification's sandbox proxy. It puts the view in an inner frame, which inherits its policy, and passes messages
 * on. Only a parent's policy can keep a frame from navigating away, which is why the view is not this page itself.
 */
const PROXY = `<!doctype html>
<meta charset="utf-8">
<title>MCP App</title>
<style>:root { color-scheme: light dark } iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0 }</style>
<script>
  const view = document.createElement("iframe");
  view.sandbox = "${SANDBOX}";
  view.title = document.title;
  if (parent !== window) addEventListener("message", ({ source, data }) => {
    const isForProxy = String(data?.method).startsWith("ui/notifications/sandbox-");
    if (source === parent && isForProxy) {
      view.srcdoc = data.params.html;
      document.body.append(view);
    } else if (source === parent) view.contentWindow?.postMessage(data, "*");
    else if (source === view.contentWindow && !isForProxy) parent.postMessage(data, "*");
  });
  parent.postMessage({ jsonrpc: "2.0", method: "ui/notifications/sandbox-proxy-ready", params: {} }, "*");
</script>
<body>`;

/** It holds nothing of any user's or server's. The query has the domains that the view declared. */
export function serveFrame(request: Request): Response {
  const query = new URL(request.url).searchParams;
  function allow(list: keyof DeclaredDomains, ...always: string[]): string {
    return [...always, ...query.getAll(list).filter((domain) => DECLARED_DOMAIN.test(domain))].join(" ") || "'none'";
  }
  const policy = [
    `sandbox ${SANDBOX}`,
    "default-src 'none'",
    "form-action 'none'",
    ...["script", "style"].map((kind) => `${kind}-src ${allow("resourceDomains", "'unsafe-inline'")}`),
    ...["img", "font", "media"].map((kind) => `${kind}-src ${allow("resourceDomains", "data:", "blob:")}`),
    `connect-src ${allow("connectDomains")}`,
    `frame-src ${allow("frameDomains")}`,
    `base-uri ${allow("baseUriDomains")}`,
  ];
  return new Response(PROXY, {
    headers: {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": policy.join("; "),
      "referrer-policy": "no-referrer",
    },
  });
}
