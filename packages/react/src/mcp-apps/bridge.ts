// The one file that uses the official bridge, so that the build bundles it once.
import { AppBridge, type McpUiHostContext, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { JsonObject } from "#core/json";
import type { Erased } from "#core/tools/tool";
import type { Theme } from "../hooks/use-theme.js";
import type { ViewRequests } from "./view-requests.js";

const MAX_HEIGHT = 640;

export interface Surroundings {
  theme: Theme;
  locale: string;
}

export interface BridgeOptions extends Surroundings {
  html: string;
  args: JsonObject;
  result: JsonObject;
  requests: ViewRequests;
  onHeight(height: number): void;
}

export interface Bridge {
  update(surroundings: Surroundings): void;
  close(): void;
}

function hostContext({ theme: { scheme, colours, font }, locale }: Surroundings): McpUiHostContext {
  const variables: Erased = {
    "--color-background-primary": colours.bg,
    "--color-background-secondary": colours.surface,
    "--color-text-primary": colours.text,
    "--color-text-secondary": colours.muted,
    "--color-border-primary": colours.border,
    "--color-ring-primary": colours.accent,
    "--font-sans": font,
  };
  return {
    theme: scheme,
    styles: { variables },
    locale,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: "web",
    displayMode: "inline",
    availableDisplayModes: ["inline"],
    containerDimensions: { maxHeight: MAX_HEIGHT },
  };
}

/** Talks to the view in a sandbox frame that has just said that it is ready. */
export function openBridge(frame: Window, options: BridgeOptions): Bridge {
  const { html, args, result, requests } = options;
  const bridge = new AppBridge(
    null,
    { name: "Sightline", version: "1" },
    {
      serverTools: {},
      serverResources: {},
      openLinks: {},
      message: { text: {} },
      updateModelContext: { text: {}, structuredContent: {} },
    },
    { hostContext: hostContext(options) },
  );
  bridge.oncalltool = (call, { mcpReq }) => requests.callTool(call, mcpReq.signal) as Erased;
  bridge.onreadresource = (resource, { mcpReq }) => requests.readResource(resource, mcpReq.signal) as Erased;
  bridge.onmessage = (message, { mcpReq }) => requests.say(message, mcpReq.signal);
  bridge.onopenlink = (link, { mcpReq }) => requests.openLink(link, mcpReq.signal);
  bridge.onupdatemodelcontext = async (context) => {
    requests.setContext(context);
    return {};
  };
  bridge.addEventListener("sizechange", ({ height }) => height && options.onHeight(Math.min(height, MAX_HEIGHT)));
  bridge.addEventListener("initialized", async () => {
    await bridge.sendToolInput({ arguments: args });
    await bridge.sendToolResult(result as Erased);
  });
  void bridge.connect(new PostMessageTransport(frame, frame)).then(() => bridge.sendSandboxResourceReady({ html }));

  return {
    update: (surroundings) => bridge.setHostContext(hostContext(surroundings)),
    close() {
      // React takes the frame away at once, so no answer can be waited for.
      bridge.teardownResource({}).catch(() => {});
      void bridge.close();
      requests.end();
    },
  };
}
