import type { ReactNode } from "react";
import type { DraftFile } from "#client/files/doubt";
import { loadFileCode } from "#client/files/load-file-code";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { useLabels } from "../labels/labels.js";
import { useThenType } from "../root/chat-refs.js";
import { composerLabels } from "./labels.js";

/** For a text file that can be read in several ways: how its words came out, and the other ways. */
export function DoubtfulWords({ file }: { file: DraftFile }): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(composerLabels);
  const thenType = useThenType();
  const { id = "", name = labels.file, doubt } = file;
  if (!doubt) return null;

  /** The file stays until its copy is ready, and `attach` holds up a send meanwhile. */
  const replacement = async (encoding: string): Promise<File[]> => {
    const copy = await (await loadFileCode()).readAgain(doubt, encoding, name);
    engine.detach(id);
    return [copy];
  };
  return (
    <label className="sl-doubt">
      {labels.doubtfulWords(name)}
      <select
        value={doubt.chosen ?? doubt.readings[0]?.encoding}
        onChange={({ target }) => thenType(() => engine.attach(replacement(target.value)))()}
      >
        {doubt.readings.map(({ encoding, words }) => (
          <option key={encoding} value={encoding}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}
