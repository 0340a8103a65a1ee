import { expect, test } from "vitest";
import { frameAddress } from "./frame-address";

test("no declared domain may cover the app's host or the Runtime's", () => {
  const own = ["https://APP.shop.example:8443/x", "wss://api.shop.example", "https://*.shop.example", "*.example", "*"];
  const foreign = ["https://cdn.example", "https://*.maps.example"];
  const domains = { connectDomains: [...own, ...foreign], resourceDomains: [], frameDomains: own, baseUriDomains: [] };
  const address = frameAddress("https://api.shop.example/frame", domains, "https://app.shop.example/orders");
  expect([...new URL(address).searchParams.values()]).toEqual(foreign);
});
