import { forwardRef, type HTMLAttributes, memo, type ReactNode, useMemo, useRef } from "react";
import { useChunk } from "../components/loading/chunk.js";
import { Batches } from "./batches.js";
import { renderBlocks } from "./block-view.js";
import { EntityNamesContext, ImageOriginsContext, LinksContext } from "./context.js";
import { entityNamesChunk, needsEntityNames } from "./entities.js";
import { type Parsed, parse } from "./parse.js";
import { closeLastBlock } from "./unfinished.js";

export interface MarkdownProps extends Omit<HTMLAttributes<HTMLDivElement>, "children"> {
  text: string;
  /** More text may follow, so unfinished marks are shown as they will end. */
  streaming?: boolean;
  /** The text broke off, so its last marks may never have been closed. */
  cutShort?: boolean;
  /** Origins whose images load without a click, such as "https://cdn.example.com". */
  imageOrigins?: readonly string[];
}

/** GitHub-flavoured markdown from an untrusted source. */
export const Markdown = memo(
  forwardRef<HTMLDivElement, MarkdownProps>(function Markdown(
    { text, streaming = false, cutShort = false, imageOrigins, className = "", ...props },
    ref,
  ): ReactNode {
    // Only a cache: `parse` checks that it fits the text, so an abandoned render does no harm.
    const cache = useRef<Parsed>(undefined);
    const { blocks, links } = useMemo(() => {
      cache.current = parse(text, streaming, cache.current);
      const parsed = cache.current;
      return cutShort && !streaming ? { ...parsed, blocks: closeLastBlock(parsed.blocks, false) } : parsed;
    }, [text, streaming, cutShort]);
    const entityNames = useChunk(entityNamesChunk, needsEntityNames(text));
    return (
      <div {...props} className={`sl-markdown ${className}`} ref={ref}>
        <ImageOriginsContext.Provider value={imageOrigins}>
          <LinksContext.Provider value={links}>
            <EntityNamesContext.Provider value={entityNames}>
              <Batches items={blocks} render={renderBlocks} />
            </EntityNamesContext.Provider>
          </LinksContext.Provider>
        </ImageOriginsContext.Provider>
      </div>
    );
  }),
);
