import { habits } from "./habits.js";

export function Loading() {
  if (habits.loadingSign === "spinner") return <div className="spinner" />;
  if (habits.loadingSign === "text") return <p>Loading…</p>;
  return null;
}
