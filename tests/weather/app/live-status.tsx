// The parts of the header that work by themselves. They last as long as the page, so none of them cleans up.
import { useEffect, useState } from "react";
import { api } from "./api.js";
import { habits } from "./habits.js";

function Clock() {
  const [now, setNow] = useState(() => new Date());
  useEffect(() => void setInterval(() => setNow(new Date()), 1000), []);
  return <time>{now.toTimeString().slice(0, 8)}</time>;
}

function poll(show) {
  const { by, everyMs } = habits.polling;
  const check = () => api("GET", "/inbox").then(({ count }) => show(count));
  const checkAgainAndAgain = () => check().then(() => setTimeout(checkAgainAndAgain, everyMs));
  if (by === "timeout") return checkAgainAndAgain();
  check();
  setInterval(check, everyMs);
}

async function stream(show) {
  if (habits.stream === "EventSource") {
    new EventSource("/api/presence").onmessage = ({ data }) => show(data);
    return;
  }
  const { body } = await fetch("/api/presence");
  for await (const text of body.pipeThrough(new TextDecoderStream())) show(text.match(/\d+/g)?.at(-1));
}

async function longPoll(show) {
  for (let since = 0; ; ) {
    ({ count: since } = await api("GET", `/orders?since=${since}`));
    show(since);
  }
}

function Badge({ label, follow }) {
  const [count, setCount] = useState(0);
  useEffect(() => void follow(setCount), [follow]);
  return <span>{`${label}: ${count}`}</span>;
}

export function LiveStatus() {
  return (
    <>
      {habits.hasClock && <Clock />}
      {habits.polling && <Badge label="Unread" follow={poll} />}
      {habits.stream && <Badge label="Online" follow={stream} />}
      {habits.hasLongPoll && <Badge label="Orders" follow={longPoll} />}
    </>
  );
}
