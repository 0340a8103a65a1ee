import { type ReactNode, useRef, useState } from "react";
import { CopilotDevtools } from "sightline/devtools";
import type { ModelList } from "../../server/lab-routes.js";
import { TRANSPORTS } from "../../shared/transports.js";
import { Select } from "../select.js";
import { BlueTest } from "./blue-test.js";
import { Drawer } from "./drawer.js";
import { optionsFor, type Settings } from "./use-settings.js";

interface LabBarProps {
  settings: Settings;
  models: ModelList | undefined;
  onChange(changes: Partial<Settings>): void;
}

const SWITCHES = [
  ["transport", "Transport"],
  ["storage", "Storage"],
  ["form", "Form"],
  ["theme", "Theme"],
  ["language", "Language"],
  ["bug", "Layout bug"],
] as const;

const DRAWERS = ["Devtools", "Blue image test"] as const;

export function LabBar({ settings, models, onChange }: LabBarProps): ReactNode {
  const [drawer, setDrawer] = useState<(typeof DRAWERS)[number]>();
  const opener = useRef<HTMLElement>(null);
  const model = models?.[settings.transport];

  function closeDrawer(): void {
    setDrawer(undefined);
    opener.current?.focus();
  }

  return (
    <>
      <header className="lab-bar">
        <div className="lab-row">
          <strong>Sightline Feature Lab</strong>
          <p className="lab-notice" data-demo={model?.demo}>
            {model?.demo && `Scripted demo, not a real model. Set ${TRANSPORTS[settings.transport].keyName} for one.`}
            {model?.demo === false && `Live: what you send goes to ${model.id}.`}
          </p>
          <a href="/plain.html">Plain HTML page</a>
        </div>
        <div className="lab-row">
          {SWITCHES.map(([name, label]) => (
            <Select<string>
              key={name}
              label={label}
              value={settings[name]}
              options={optionsFor(models)[name]}
              onChange={(value) => onChange({ [name]: value })}
            />
          ))}
          <div className="choices">
            {DRAWERS.map((title) => (
              <button
                type="button"
                key={title}
                aria-expanded={drawer === title}
                onClick={(event) => {
                  opener.current = event.currentTarget;
                  setDrawer(drawer === title ? undefined : title);
                }}
              >
                {title}
              </button>
            ))}
          </div>
        </div>
      </header>
      <CopilotDevtools open={drawer === "Devtools"} onOpenChange={closeDrawer} />
      {drawer === "Blue image test" && (
        <Drawer title={drawer} onClose={closeDrawer}>
          <BlueTest models={models} />
        </Drawer>
      )}
    </>
  );
}
