import { habits } from "./habits.js";

export function trackClicks() {
  if (!habits.analytics) return;
  const { url, transport } = habits.analytics;
  document.addEventListener("click", ({ target }) => {
    const control = target.closest("a, button, input");
    if (!control) return;
    const body = JSON.stringify({ event: "click", label: control.textContent });
    if (transport === "beacon") navigator.sendBeacon(url, body);
    else fetch(url, { method: "POST", body, keepalive: transport === "keepalive" }).catch(() => {});
  });
}
