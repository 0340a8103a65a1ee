import type { Links } from "marked";
import { createContext } from "react";

export const ImageOriginsContext = createContext<readonly string[] | undefined>(undefined);
/** The message's link definitions, which may come after the text that refers to them. */
export const LinksContext = createContext<Links>({});
/** Changes when the table of entities has come, or has failed to. */
export const EntityNamesContext = createContext<unknown>(undefined);
