// What the Runtime tells the devtools.

export const DEVTOOLS_ROUTES = {
  requests: "/devtools/requests",
  body: "/devtools/request-body",
  tools: "/devtools/tools",
} as const;

/** One request to a provider. Its body is asked for by `id`. */
export interface RequestSummary {
  id: string;
  threadId: string;
  /** The assistant message that it was to write. */
  stepId: string;
  purpose: "reply" | "summary";
  model: { provider: string; id: string };
  sentAt: number;
  characters: number;
  /** Set if the provider did not take it: its HTTP status, or 0 if it could not be reached. */
  refusedWith?: number;
}
