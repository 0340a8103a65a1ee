import { type RefObject, useEffect, useState } from "react";
import { parentOf } from "#client/internal";

const NAMES = ["bg", "surface", "border", "text", "muted", "accent"] as const;

export interface Theme {
  scheme: "light" | "dark";
  colours: Record<(typeof NAMES)[number], string>;
  font: string;
}

function readTheme(element: HTMLElement): Theme {
  const computed = getComputedStyle(element);
  // A variable reads as it was written. Only a property that holds a colour resolves `light-dark()`.
  function resolve(colour: string): string {
    element.style.setProperty("flood-color", colour);
    return computed.getPropertyValue("flood-color");
  }
  return {
    scheme: resolve("light-dark(black, white)") === resolve("white") ? "dark" : "light",
    colours: Object.fromEntries(NAMES.map((name) => [name, resolve(`var(--sl-${name})`)])) as Theme["colours"],
    font: computed.fontFamily,
  };
}

/** The chat's theme as plain values, for what its styles cannot reach: a canvas or a frame. */
export function useTheme(ref: RefObject<HTMLElement | null>): Theme | undefined {
  const [theme, setTheme] = useState<Theme>();
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    const read = (): void => {
      const next = readTheme(element);
      setTheme((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
    };
    const observer = new MutationObserver(read);
    for (let above = parentOf(element); above; above = parentOf(above)) observer.observe(above, { attributes: true });
    const system = matchMedia("(prefers-color-scheme: dark)");
    system.addEventListener("change", read);
    read();
    return () => {
      observer.disconnect();
      system.removeEventListener("change", read);
    };
  }, [ref]);
  return theme;
}
