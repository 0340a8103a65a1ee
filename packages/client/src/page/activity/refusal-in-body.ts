// Many servers refuse a write with status 200, and say so only in their JSON. Nothing of a body is kept.
import { isObject, parseJson } from "#core/json";
import type { Answer } from "./requests.js";

/** A refusal is short, and parsing a large answer would hold up the page. */
const MAX_CHARACTERS = 200_000;

/** Undefined if the answer is no JSON. Call it before the app reads the body. */
export function readRefusal(answer: Answer): Promise<boolean> | undefined {
  const isFetched = "headers" in answer;
  const type = isFetched ? answer.headers.get("content-type") : answer.getResponseHeader("content-type");
  if (!/[/+]json\s*(;|$)/i.test(type ?? "")) return undefined;
  const read = async (): Promise<unknown> => (isFetched ? answer.clone().text() : answer.response);
  return read().then(
    (body) => isRefusal(typeof body === "string" ? parseJson(body.length < MAX_CHARACTERS ? body : "") : body),
    () => false,
  );
}

export function isRefusal(body: unknown): boolean {
  // A batch of GraphQL, JSON-RPC or tRPC.
  if (Array.isArray(body)) return body.some((one) => isObject(one) && isRefusal(one));
  if (!isObject(body)) return false;
  if ("jsonrpc" in body) return Boolean(body.error);
  if (!isObject(body.data)) return saysNo(body);
  // GraphQL also gives errors beside data, for a field that it could not fill. A mutation may have errors of its own.
  const results = Object.values(body.data);
  const hasFailedWhole = hasErrors(body.errors) && results.every((result) => result === null);
  return (
    hasFailedWhole || saysNo({ ...body, errors: undefined }) || results.some((one) => isObject(one) && saysNo(one))
  );
}

/** An object with an id is a record, whose own fields may well have these names. */
function saysNo({ id, ok, success, status, error, errors, userErrors }: Record<string, unknown>): boolean {
  if (id !== undefined || ok === true || success === true) return false;
  const isDeclined = ok === false || success === false || status === "error" || status === "fail";
  return isDeclined || [error, errors, userErrors].some(hasErrors);
}

/** Apollo and its like answer `PersistedQueryNotFound` by sending the whole query. */
function hasErrors(errors: unknown): boolean {
  const isGiven = typeof errors === "string" ? errors !== "" : Object.keys(Object(errors)).length > 0;
  return isGiven && !/PersistedQueryNot/.test(JSON.stringify(errors));
}
