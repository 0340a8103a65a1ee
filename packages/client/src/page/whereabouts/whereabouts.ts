import type { ClientTool } from "../../tools/client-tool.js";
import type { SharingOptions } from "../privacy/share.js";

/** A page tool's `whereabouts`: the open page's route and title, once its text may be shared without a question. */
export function pageWhereabouts(options: SharingOptions): ClientTool["whereabouts"] {
  return async (chat) =>
    options.consent === false || chat.isAllowed("page")
      ? (await import("./open-page-line.js")).openPageLine(chat, options)
      : undefined;
}
