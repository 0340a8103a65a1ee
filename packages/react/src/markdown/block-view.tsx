// biome-ignore-all lint/suspicious/noArrayIndexKey: blocks and items are only ever appended
import { createElement, memo, type ReactNode } from "react";
import { useLabels } from "../components/labels/labels.js";
import { Batches } from "./batches.js";
import type { Block, Item } from "./blocks.js";
import { CodeBlock } from "./code-block.js";
import { directionOf } from "./direction.js";
import { FormulaView } from "./formula-view.js";
import { Inline } from "./inline.js";
import { markdownLabels } from "./labels.js";
import { Table } from "./table.js";

export function renderBlocks(blocks: Block[]): ReactNode {
  return blocks.map((block, index) => <BlockView key={index} block={block} />);
}

// An element's direction comes from its text outside descendants that have their own, so nested blocks have none.
function renderNested(blocks: Block[]): ReactNode {
  return blocks.map((block, index) => <BlockView key={index} block={block} nested />);
}

function renderItems(items: Item[]): ReactNode {
  return items.map((item, index) => <ItemView key={index} item={item} />);
}

/** The text that a block begins with. */
function leadOf(block: Block | undefined): string | undefined {
  if (block?.type === "quote") return leadOf(block.blocks[0]);
  if (block?.type === "list") return leadOf(block.items[0]?.blocks[0]);
  return block && "text" in block ? block.text : undefined;
}

const BlockView = memo(function BlockView({ block, nested }: { block: Block; nested?: boolean }): ReactNode {
  const dir = nested ? undefined : directionOf(leadOf(block));
  switch (block.type) {
    case "paragraph":
      return (
        <p className="sl-md-block" dir={dir}>
          <Inline text={block.text} />
        </p>
      );
    case "plain":
      return (
        <p className="sl-md-block sl-md-plain" dir={dir}>
          {block.text}
        </p>
      );
    case "heading":
      return createElement(
        `h${block.depth}`,
        { className: "sl-md-block sl-md-heading", dir, "aria-level": block.level },
        <Inline text={block.text} />,
      );
    case "formula":
      return (
        <p className="sl-md-block sl-md-plain">
          {block.tex === undefined ? block.raw : <FormulaView raw={block.raw} tex={block.tex} display />}
        </p>
      );
    case "footnote":
      return (
        <p className="sl-md-block sl-md-footnote" dir={dir} role="note" data-name={block.name} tabIndex={-1}>
          [{block.name}] <Inline text={block.text} />
        </p>
      );
    case "rule":
      return <hr className="sl-md-block sl-md-rule" />;
    case "quote":
      return (
        <blockquote className="sl-md-block sl-md-quote" dir={dir}>
          {renderNested(block.blocks)}
        </blockquote>
      );
    case "list":
      return createElement(
        block.start === undefined ? "ul" : "ol",
        {
          className: "sl-md-block sl-md-list",
          dir,
          start: block.start,
          "data-wide": (block.start !== undefined && block.start + block.items.length > 100) || undefined,
        },
        <Batches items={block.items} render={renderItems} />,
      );
    case "table":
      return <Table {...block} />;
    case "code":
      return <CodeBlock text={block.text} language={block.language} />;
  }
});

const ItemView = memo(function ItemView({ item: { checked, blocks } }: { item: Item }): ReactNode {
  const [first] = blocks;
  const lead = first?.type === "paragraph" ? first.text : undefined;
  return (
    <li className={checked === undefined ? "sl-md-item" : "sl-md-item sl-md-task"}>
      {checked !== undefined && <TaskBox checked={checked} />}
      {lead !== undefined && <Inline text={lead} />}
      {renderNested(lead === undefined ? blocks : blocks.slice(1))}
    </li>
  );
});

function TaskBox({ checked }: { checked: boolean }): ReactNode {
  const labels = useLabels(markdownLabels);
  const label = checked ? labels.taskDone : labels.taskOpen;
  return <input className="sl-md-box" type="checkbox" checked={checked} disabled aria-label={label} />;
}
