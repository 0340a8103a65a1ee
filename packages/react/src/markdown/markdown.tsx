import { memo, type ReactNode, useMemo, useRef } from "react";
import { Batches } from "./batches.js";
import { renderBlocks } from "./block-view.js";
import { ImageOriginsContext, LinksContext } from "./context.js";
import { type Parsed, parse } from "./parse.js";

export interface MarkdownProps {
  text: string;
  /** More text may follow, so unfinished marks are shown as they will end. */
  streaming?: boolean;
  /** Origins whose images load without a click, such as "https://cdn.example.com". */
  imageOrigins?: readonly string[];
}

/** GitHub-flavoured markdown from an untrusted source. */
export const Markdown = memo(function Markdown({ text, streaming = false, imageOrigins }: MarkdownProps): ReactNode {
  // Only a cache: `parse` checks that it fits the text, so an abandoned render does no harm.
  const cache = useRef<Parsed>(undefined);
  const { blocks, links } = useMemo(() => {
    cache.current = parse(text, streaming, cache.current);
    return cache.current;
  }, [text, streaming]);
  return (
    <div className="sl-markdown">
      <ImageOriginsContext.Provider value={imageOrigins}>
        <LinksContext.Provider value={links}>
          <Batches items={blocks} render={renderBlocks} />
        </LinksContext.Provider>
      </ImageOriginsContext.Provider>
    </div>
  );
});
