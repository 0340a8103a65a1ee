// The icons that load with the page. The others come with the open chat.
import type { ReactNode } from "react";

export const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18";

export const SHELL_PATHS = {
  spark: "M11 4c.6 5.2 2.8 7.4 8 8-5.2.6-7.4 2.8-8 8-.6-5.2-2.8-7.4-8-8 5.2-.6 7.4-2.8 8-8M19 3v4M17 5h4",
  alert: `${RING}M12 8v5M12 16.5v0`,
};

export function drawIcon(name: string, path: string): ReactNode {
  return (
    <svg className="sl-icon" data-icon={name} viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

export function ShellIcon({ name }: { name: keyof typeof SHELL_PATHS }): ReactNode {
  return drawIcon(name, SHELL_PATHS[name]);
}
