import { useEffect, useRef, useState } from "react";
import type { FilePart } from "#core/messages";
import { useCopilotEngine } from "./use-copilot.js";

interface FileUrl {
  /** Undefined while the file loads, and if it is missing. */
  url: string | undefined;
  missing: boolean;
}

/** An object URL for a file of the open thread. The bytes are read when this mounts and let go when it unmounts. */
export function useFileUrl(file: FilePart): FileUrl {
  const copilot = useCopilotEngine();
  const [state, setState] = useState<FileUrl>({ url: undefined, missing: false });
  const shown = useRef<string>(undefined);

  // The previous URL stays until the next is ready: saving turns a file into a ref, which must not make it blink.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the bytes matter, not the object that names them
  useEffect(() => {
    let wanted = true;
    void copilot.loadFile(file).then((blob) => {
      if (!wanted) return;
      if (shown.current) URL.revokeObjectURL(shown.current);
      shown.current = blob && URL.createObjectURL(blob);
      setState({ url: shown.current, missing: !blob });
    });
    return () => {
      wanted = false;
    };
  }, [copilot, file.ref ?? file.data]);
  useEffect(() => () => URL.revokeObjectURL(shown.current ?? ""), []);
  return state;
}
