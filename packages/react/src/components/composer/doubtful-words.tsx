import type { ReactNode } from "react";
import { doubts, readAgain } from "#client/files/readings";
import type { FilePart } from "#core/messages";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { useLabels } from "../labels/labels.js";
import { useThenType } from "../root/chat-refs.js";
import { composerLabels } from "./labels.js";

/** For a text file that can be read in several ways: how its words came out, and the other ways. */
export function DoubtfulWords({ file }: { file: FilePart }): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(composerLabels);
  const thenType = useThenType();
  const doubt = doubts.get(file);
  if (!doubt) return null;

  const { id = "", name = labels.file } = file;
  const choose = (encoding: string): void => {
    engine.detach(id);
    void engine.attach([readAgain(doubt, encoding, name)]);
  };
  return (
    <label className="sl-doubt">
      {labels.doubtfulWords(name)}
      <select value={doubt.chosen} onChange={({ target }) => thenType(() => choose(target.value))()}>
        {doubt.readings.map(({ encoding, words }) => (
          <option key={encoding} value={encoding}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}
