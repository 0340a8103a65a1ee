import { type ReactNode, useEffect, useRef, useState } from "react";
import { type ErrorInfo, toCopilotError } from "#core/errors";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { chatLabels } from "../chat/labels.js";
import { Button } from "../controls/button.js";
import { fieldKeys } from "../controls/keys.js";
import { Notice } from "../controls/notice.js";
import { useLabels } from "../labels/labels.js";
import { downloadThreads } from "./download.js";
import { threadLabels } from "./labels.js";
import { ThreadRow } from "./thread-row.js";

/** A search reads every message, so it waits for a pause in typing. */
const SEARCH_DELAY_MS = 200;

export function ThreadBrowser({ onDone }: { onDone?: () => void }): ReactNode {
  const engine = useCopilotEngine();
  const labels = { ...useLabels(chatLabels), ...useLabels(threadLabels) };
  const threads = useCopilotState((state) => state.threads);
  const loading = useCopilotState((state) => state.threadsLoading);
  const hasMore = useCopilotState((state) => state.hasMoreThreads);
  const searched = useCopilotState((state) => state.threadQuery);
  // A list that could not be loaded is not known to be empty.
  const failing = useCopilotState((state) => !!state.storageError && !state.canImport);
  const canImport = useCopilotState((state) => state.canImport);
  const progress = useCopilotState((state) => state.importProgress);
  const [query, setQuery] = useState("");
  const [failure, setFailure] = useState<ErrorInfo>();
  const [report, setReport] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  const search = useRef<HTMLInputElement>(null);

  function attempt(action: Promise<unknown>): void {
    setFailure(undefined);
    setReport("");
    action.catch((thrown) => setFailure(toCopilotError(thrown, "storage_failed")));
  }

  async function importFile(file: File): Promise<void> {
    const added = await engine.importThreads(file);
    setReport(labels.imported(added.threads, added.messages));
  }

  useEffect(() => {
    const load = (): void => void engine.loadThreads(query.trim());
    if (!query) return load();
    const timer = setTimeout(load, SEARCH_DELAY_MS);
    return () => clearTimeout(timer);
  }, [engine, query]);

  return (
    <>
      <input
        className="sl-field sl-search"
        ref={search}
        type="search"
        data-escape={query ? "" : undefined}
        aria-label={labels.search}
        placeholder={labels.search}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={fieldKeys(() => void engine.loadThreads(query.trim()), query ? () => setQuery("") : undefined)}
      />
      <div className="sl-thread-scroll">
        <ul className="sl-thread-list" aria-label={labels.history} aria-busy={loading}>
          {threads.map((thread) => (
            <ThreadRow key={thread.id} thread={thread} attempt={attempt} search={search} onPicked={onDone} />
          ))}
        </ul>
        {!threads.length && !failing && (
          <div className="sl-thread-none">
            {loading ? labels.loading : searched ? labels.noMatches : labels.noThreads}
          </div>
        )}
        {hasMore && (
          <Button
            className="sl-earlier"
            aria-disabled={loading}
            onClick={() => loading || attempt(engine.loadMoreThreads())}
          >
            {labels.showMore}
          </Button>
        )}
      </div>
      {failure && <Notice tone="error" text={labels.error(failure)} />}
      <div className="sl-thread-foot">
        <span className="sl-spacer" role="status">
          {progress ? labels.importing(progress.done, progress.total) : report}
        </span>
        <input
          className="sl-picker"
          ref={picker}
          type="file"
          accept=".json,application/json"
          hidden
          onChange={({ target }) => {
            const file = target.files?.[0];
            if (file) attempt(importFile(file));
            target.value = "";
          }}
        />
        {canImport && (
          <Button aria-disabled={progress !== undefined} onClick={() => progress || picker.current?.click()}>
            {labels.import}
          </Button>
        )}
        <Button onClick={() => attempt(downloadThreads(engine))}>{labels.export}</Button>
      </div>
    </>
  );
}
