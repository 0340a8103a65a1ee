import { type ReactNode, startTransition, useEffect, useInsertionEffect, useState } from "react";
import { type CopilotOptions, type PreparedCopilot, prepareCopilot } from "#client/internal";
import { WITHHOLDINGS } from "../features/withholdings.js";
import { CopilotContext } from "./context.js";

export interface CopilotProviderProps extends CopilotOptions {
  children?: ReactNode;
}

type Instance = PreparedCopilot & { key: string | undefined };

function createInstance(options: CopilotOptions): Instance {
  return { ...prepareCopilot(options, WITHHOLDINGS), key: options.storage?.key };
}

export function CopilotProvider({ children, ...options }: CopilotProviderProps): ReactNode {
  let [instance, setInstance] = useState(() => createInstance(options));
  // Another user's storage gets another engine in the same render, so no frame shows the previous user's chat.
  if (instance.key !== options.storage?.key) {
    instance = createInstance(options);
    setInstance(instance);
  }
  const { binding, connect, copilot } = instance;

  useInsertionEffect(() => {
    binding.options = options;
  });
  useEffect(() => {
    connect();
    return copilot.dispose;
  }, [connect, copilot]);

  return (
    <CopilotContext.Provider value={instance}>
      {children}
      <Settle binding={binding} />
    </CopilotContext.Provider>
  );
}

/** A tool whose update suspends must not hold up the chat for long. */
const SETTLE_LIMIT_MS = 2000;

/**
 * Lets the engine wait until React has shown what a tool changed. Its update is a transition, so it commits after the
 * tool's own; and it comes last in the tree, so its effect runs after theirs. Twice, for state that effects set.
 */
function Settle({ binding }: Pick<PreparedCopilot, "binding">): null {
  const [waiting, setWaiting] = useState<(() => void)[]>([]);
  useEffect(() => {
    for (const resolve of waiting) resolve();
  }, [waiting]);

  useEffect(() => {
    let pending: (() => void)[] = [];
    const committed = (): Promise<void> =>
      new Promise((resolve) => {
        const done = (): void => {
          clearTimeout(timer);
          pending = pending.filter((other) => other !== done);
          resolve();
        };
        const timer = setTimeout(done, SETTLE_LIMIT_MS);
        pending = [...pending, done];
        startTransition(() => setWaiting(pending));
      });
    binding.settle = () => committed().then(committed);
    return () => {
      binding.settle = async () => {};
    };
  }, [binding]);
  return null;
}
