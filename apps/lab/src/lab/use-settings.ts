import { useLayoutEffect, useState } from "react";
import type { ModelList } from "../../server/lab-routes.js";
import { TRANSPORTS, type Transport } from "../../shared/transports.js";

const FIXED_OPTIONS = {
  storage: { browser: "Browser", server: "Server" },
  form: { popup: "Popup", sidebar: "Sidebar", inline: "Inline", custom: "Custom" },
  theme: { system: "System", light: "Light", dark: "Dark" },
  language: {
    en: "English",
    ar: "العربية",
    de: "Deutsch",
    es: "Español",
    fr: "Français",
    ja: "日本語",
    pt: "Português",
    zh: "中文",
  },
  bug: { off: "Off", on: "On" },
};

export type Settings = { [Name in keyof typeof FIXED_OPTIONS]: keyof (typeof FIXED_OPTIONS)[Name] } & {
  transport: Transport;
};

/** The first option of each is its default. The server says which transports it has, and in which order. */
export function optionsFor(models: ModelList | undefined): Record<keyof Settings, Record<string, string>> {
  const transports = Object.keys(models ?? TRANSPORTS) as Transport[];
  return { transport: Object.fromEntries(transports.map((name) => [name, TRANSPORTS[name].label])), ...FIXED_OPTIONS };
}

/** The switches live in the address, so they outlast a reload and can be linked to. */
export function useSettings(models: ModelList | undefined): [Settings, (changes: Partial<Settings>) => void] {
  const [query, setQuery] = useState(() => new URLSearchParams(location.search));
  const chosen = Object.entries(optionsFor(models)).map(([name, options]) => {
    const values = Object.keys(options);
    return [name, values.find((value) => value === query.get(name)) ?? values[0]];
  });
  const settings: Settings = Object.fromEntries(chosen);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = settings.theme;
  }, [settings.theme]);

  function change(changes: Partial<Settings>): void {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(changes)) url.searchParams.set(name, value);
    history.replaceState(null, "", url);
    setQuery(url.searchParams);
  }
  return [settings, change];
}
