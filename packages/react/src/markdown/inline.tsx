import type { MarkedToken, Token, Tokens } from "marked";
import { createElement, Fragment, memo, type ReactNode, useContext, useMemo } from "react";
import { EntityNamesContext, LinksContext } from "./context.js";
import type { OwnInlineToken } from "./dialect.js";
import { decodeEntities } from "./entities.js";
import { FormulaView } from "./formula-view.js";
import { MarkdownImage } from "./image.js";
import { lexInline } from "./lexer.js";
import { NoteMark } from "./note-mark.js";
import { isSafeLink } from "./urls.js";

const MAYBE_MARKUP = /[*_~`[<\\&@$\n]|:\/\/|www\./i;

/** The text of one paragraph, heading or cell. */
export const Inline = memo(function Inline({ text }: { text: string }): ReactNode {
  const definitions = useContext(LinksContext);
  const links = text.includes("]") ? definitions : undefined;
  const entityNames = useContext(EntityNamesContext);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `decodeEntities` reads the names
  return useMemo(() => {
    const tokens = MAYBE_MARKUP.test(text) ? lexInline(text, links) : undefined;
    // Always an array, so that the first text node lives on when markup follows it.
    return tokens ? renderTokens(tokens) : [text];
  }, [text, links, entityNames]);
});

/** `hoisted` is given inside a link, and collects its images: their buttons may not nest in it. */
function renderTokens(tokens: Token[], hoisted?: ReactNode[]): ReactNode[] {
  return tokens.map((token, index) => renderToken(token as MarkedToken | OwnInlineToken, index, hoisted));
}

function renderToken(token: MarkedToken | OwnInlineToken, key: number, hoisted?: ReactNode[]): ReactNode {
  switch (token.type) {
    case "strong":
    case "em":
    case "del":
      // Single tildes are far more often ranges, as in "5~10 or 20~30".
      if (token.type === "del" && token.raw[1] !== "~") return ["~", renderTokens(token.tokens, hoisted), "~"];
      return createElement(token.type, { key, className: `sl-md-${token.type}` }, renderTokens(token.tokens, hoisted));
    case "codespan":
      return (
        <code key={key} className="sl-md-codespan" dir="auto">
          {token.text}
        </code>
      );
    case "br":
      return <br key={key} />;
    case "html":
      // The only way to break a line in a table's cell. All other HTML stays text.
      return /^<br\s*\/?>$/i.test(token.raw) ? <br key={key} /> : token.raw;
    case "formula":
      return <FormulaView key={key} raw={token.raw} tex={token.tex} display={token.display} />;
    case "note":
      return hoisted ? token.raw : <NoteMark key={key} name={token.name} />;
    case "link":
      return hoisted ? plainText(token.tokens) : renderLink(token, key);
    case "image": {
      const alt = plainText(token.tokens);
      const href = decodeEntities(token.href);
      const image = <MarkdownImage key={hoisted?.length ?? key} href={href} alt={alt} title={titleOf(token)} />;
      hoisted?.push(image);
      return hoisted ? alt : image;
    }
    case "escape":
      return token.text;
    case "text":
      // `text` has some entities decoded already, and decoding it again would turn "&#38;lt;" into "<".
      return decodeEntities(token.raw);
    default:
      return token.raw;
  }
}

function renderLink(token: Tokens.Link, key: number): ReactNode {
  const automatic = token.raw[0] !== "[";
  const href = automatic ? token.href : decodeEntities(token.href);
  const images: ReactNode[] = [];
  const label = automatic ? token.text : renderTokens(token.tokens, images);
  return (
    <Fragment key={key}>
      {images}
      {isSafeLink(href) ? (
        <a
          className="sl-md-link"
          href={href}
          dir={automatic ? "ltr" : undefined}
          title={titleOf(token)}
          target="_blank"
          rel="noopener noreferrer"
        >
          {plainText(token.tokens).trim() ? label : href}
        </a>
      ) : (
        label
      )}
    </Fragment>
  );
}

function titleOf({ title }: Tokens.Link | Tokens.Image): string | undefined {
  return title ? decodeEntities(title) : undefined;
}

function plainText(tokens: Token[]): string {
  return tokens
    .map((token) => {
      if ("tokens" in token && token.tokens) return plainText(token.tokens);
      if (token.type === "text") return decodeEntities(token.raw);
      return "text" in token ? token.text : token.type === "br" ? " " : token.raw;
    })
    .join("");
}
