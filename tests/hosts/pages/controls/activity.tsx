import { useEffect, useState } from "react";

const INBOX = new URL("./inbox.json", import.meta.url);

function useEvery(ms, read) {
  const [value, setValue] = useState();
  useEffect(() => {
    const update = async () => setValue(await read());
    const timer = setInterval(update, ms);
    update();
    return () => clearInterval(timer);
  }, [ms, read]);
  return value;
}

const readClock = () => new Date().toLocaleTimeString("en-GB");
const readInbox = () =>
  fetch(INBOX, { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => undefined);

/** What a live app does by itself. A step must neither wait for it nor take it for an answer. */
export function Activity() {
  const time = useEvery(1000, readClock);
  const inbox = useEvery(700, readInbox);
  return (
    <p>
      <time>{time}</time> · {inbox ? `${inbox.unread} unread` : "Offline"}
    </p>
  );
}
