import { type ReactNode, useEffect, useState } from "react";
import { type Journal, keepJournal, openJournal } from "#client/devtools/journal";
import { toCopilotError } from "#core/errors";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import type { DevtoolsProps, Shell } from "./shell.js";

/** Listens from the moment that it mounts, and loads the panel meanwhile. */
export function Devtools(props: DevtoolsProps): ReactNode {
  const copilot = useCopilotEngine();
  const [loaded, setLoaded] = useState<{ Shell: typeof Shell; journal: Journal }>();

  useEffect(() => {
    const journal = openJournal();
    const stop = keepJournal(copilot, journal);
    let isMounted = true;
    import("./shell.js").then(
      ({ Shell }) => isMounted && setLoaded({ Shell, journal }),
      (thrown) => copilot.reportError(toCopilotError(thrown, "network_error", "The devtools could not be loaded: ")),
    );
    return () => {
      isMounted = false;
      stop();
    };
  }, [copilot]);

  return loaded ? <loaded.Shell {...props} journal={loaded.journal} /> : null;
}
