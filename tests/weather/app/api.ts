import { habits } from "./habits.js";

const headers = { "content-type": "application/json" };

async function byFetch(method, url, body) {
  const response = await fetch(url, { method, headers, body });
  return { status: response.status, data: await response.json() };
}

function byXhr(method, url, body) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    request.responseType = "json";
    request.setRequestHeader("content-type", headers["content-type"]);
    request.onload = () => resolve({ status: request.status, data: request.response });
    request.onerror = () => reject(new Error("The network is down."));
    request.send(body);
  });
}

export async function api(method, path, body) {
  const send = habits.transport === "xhr" ? byXhr : byFetch;
  const { status, data } = await send(method, `/api${path}`, body && JSON.stringify(body));
  if (status >= 400) throw new Error(data.message);
  return data;
}
