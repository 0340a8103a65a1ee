import type { ReactNode } from "react";
import { Devtools } from "./devtools.js";
import type { DevtoolsProps } from "./shell.js";

/** The inspector. A bundler that builds for production leaves out all of its code, and it draws nothing. */
export const CopilotDevtools: (props: DevtoolsProps) => ReactNode =
  process.env.NODE_ENV === "production" ? () => null : Devtools;
