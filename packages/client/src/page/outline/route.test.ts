import fc from "fast-check";
import { expect, test } from "vitest";
import { routeOf } from "./route.js";

const route = (address) => routeOf(new URL(address, "http://127.0.0.1"));

test.each([
  ["/orders/1042/edit?token=abc#total", "/orders/1042/edit"],
  ["/admin/#/purchaseOrders/create?source=1", "/admin/#/purchaseOrders/create"],
  ["/docs/getting-started.html", "/docs/getting-started.html"],
  ["/注文/Übersicht", "/注文/Übersicht"],
  ["/reset-password/sesame", "/reset-password/…"],
  ["/users/ada@example.org/", "/users/…/"],
  ["/cards/4242-4242-4242-4242", "/cards/…"],
  ["/shop;jsessionid=A1", "/…"],
  ["/bad/%E0%A4", "/bad/…"],
  ["/#/id_token=abc&state=1", "/#/…"],
])("%s is %s", (address, expected) => {
  expect(route(address)).toBe(expected);
});

test("no random key or id shows", () => {
  const bytes = fc.noBias(fc.uint8Array({ minLength: 12, maxLength: 32 })).map((bytes) => Buffer.from(bytes));
  const token = fc.oneof(
    fc.uuid(),
    bytes.map((bytes) => bytes.toString("hex")),
    bytes.map((bytes) => bytes.toString("base64url")),
  );
  fc.assert(
    fc.property(token, (token) => route(`/files/${token}#/view/${token}`) === "/files/…#/view/…"),
    { seed: 13, numRuns: 1000 },
  );
});
