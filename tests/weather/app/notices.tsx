import { useSyncExternalStore } from "react";
import { habits } from "./habits.js";

let notice;
let timer;
const listeners = new Set();

function show(next) {
  clearTimeout(timer);
  notice = next;
  for (const listener of listeners) listener();
}

function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function showSuccess(text) {
  if (habits.toast === "none") return;
  show({ role: "status", text });
  if (habits.toast === "fades") timer = setTimeout(show, 4000);
}

export function showError(error) {
  show(habits.showsErrors ? { role: "alert", text: error.message } : undefined);
}

export function Notices() {
  const shown = useSyncExternalStore(subscribe, () => notice);
  return <div className="toasts">{shown && <p role={shown.role}>{shown.text}</p>}</div>;
}
