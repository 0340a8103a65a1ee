import { type MouseEvent, type ReactNode, useContext } from "react";
import { useLabels } from "../components/labels/labels.js";
import { LinksContext } from "./context.js";
import { markdownLabels } from "./labels.js";

/** A button and not a link, since a change of the address's hash would reach the host's router. */
export function NoteMark({ name }: { name: string }): ReactNode {
  const labels = useLabels(markdownLabels);
  const note = useContext(LinksContext)[`^${name}`];

  function show({ currentTarget }: MouseEvent): void {
    const notes = currentTarget.closest(".sl-markdown")?.querySelectorAll<HTMLElement>(".sl-md-footnote");
    [...(notes ?? [])].find(({ dataset }) => dataset.name === name)?.focus();
  }

  return (
    <sup className="sl-md-mark">
      <button
        type="button"
        className="sl-md-note"
        aria-label={labels.footnote(name)}
        title={note?.title ?? undefined}
        disabled={!note}
        onClick={show}
      >
        [{name}]
      </button>
    </sup>
  );
}
