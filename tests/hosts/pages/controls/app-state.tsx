import { useState } from "react";

export const SUPPLIERS = [
  "Alder Timber",
  "Harbour Mills",
  "Harbour Mills North",
  "Harbour Mills, Leeds",
  "Juniper Glass",
];
export const MANY = Array.from({ length: 300 }, (_, at) => `Depot ${at + 1}`);
export const asOptions = (labels) => labels.map((label) => ({ label, value: label }));
export const asOptionTags = (labels) => labels.map((label) => `<option>${label}</option>`).join("");

/** The app's own state, which the tests read from `window.state`. */
export function useAppState(initial) {
  const [state, setState] = useState(initial);
  window.state = state;
  return [state, setState];
}

/** A server that takes a moment to search. */
export function search(text) {
  const found = SUPPLIERS.filter((name) => text && name.toLowerCase().includes(text.toLowerCase()));
  return new Promise((resolve) => setTimeout(resolve, 400, found));
}
