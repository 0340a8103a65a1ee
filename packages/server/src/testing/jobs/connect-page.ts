import { type Bridge, type HeardEvent, installBridge, type TestWindow } from "./in-page.js";

/** The part of Playwright's `Page` that is used, so that this package needs neither Playwright nor its types. */
export interface TestPage {
  addInitScript(script: () => void): Promise<unknown>;
  exposeFunction(name: string, callback: (event: never) => void): Promise<unknown>;
  evaluate(script: string): Promise<unknown>;
  url(): string;
}

export interface PageChat {
  /** From every page so far. */
  events: HeardEvent[];
  url(): string;
  /** Undefined while a page is loading, or has no copilot. */
  call<Name extends keyof Bridge>(
    name: Name,
    ...args: Parameters<Bridge[Name]>
  ): Promise<Awaited<ReturnType<Bridge[Name]>> | undefined>;
}

const BRIDGE: keyof TestWindow = "sightlineBridge";
const HEARD: keyof TestWindow = "sightlineHeard";
const PAGE_LEFT = /context was destroyed|navigat/i;

export async function connectPage(page: TestPage): Promise<PageChat> {
  const events: HeardEvent[] = [];
  await page.exposeFunction(HEARD, (event) => void events.push(event));
  await page.addInitScript(installBridge);
  return {
    events,
    url: () => page.url(),
    async call(name, ...args) {
      try {
        return (await page.evaluate(`globalThis.${BRIDGE}?.${name}(...${JSON.stringify(args)})`)) as never;
      } catch (error) {
        if (PAGE_LEFT.test(String(error))) return undefined;
        throw error;
      }
    },
  };
}
