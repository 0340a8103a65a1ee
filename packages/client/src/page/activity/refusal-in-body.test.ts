import { expect, test } from "vitest";
import { isRefusal } from "./refusal-in-body.js";

const errors = [{ message: "Not allowed" }];

test.each([
  { errors },
  { data: null, errors },
  { data: { save: null }, errors },
  { data: { save: { product: null, userErrors: errors } } },
  [{ data: { order: { id: 1 } } }, { errors }],
  { jsonrpc: "2.0", id: 1, error: { code: -32602 } },
  { ok: false, error: "not_authed" },
  { success: false, data: { field: "taken" } },
  { status: "fail" },
  { errors: { email: ["is taken"] } },
])("%j is a refusal", (body) => expect(isRefusal(body)).toBe(true));

test.each([
  null,
  { data: { save: { id: 1, owner: null } }, errors },
  { data: { save: { userErrors: [] } } },
  { errors: [{ message: "PersistedQueryNotFound" }] },
  { jsonrpc: "2.0", id: 1, result: null },
  { id: 7, status: "error", error: "Disk full" },
  [{ id: 7, success: false }],
  { error: null, errors: {} },
  { error: false, errors: 0 },
])("%j is none", (body) => expect(isRefusal(body)).toBe(false));
