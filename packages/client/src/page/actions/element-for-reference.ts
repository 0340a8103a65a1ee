import type { ClientToolContext } from "../../tools/client-tool.js";

/**
 * The element behind a reference that the model got from `read_page`, for a tool of the host's own. It rejects, with
 * words for the model, if the reference is stale or the element is masked or read-only.
 */
export async function elementForReference(
  reference: string,
  context: Pick<ClientToolContext, "notes">,
): Promise<Element> {
  const { allowedElement } = await import("./rules.js");
  return allowedElement(reference, context.notes);
}
