import { screen } from "@testing-library/react";
import { CopilotChat, useAppMap } from "sightline/react";
import { beforeEach, expect, test, vi } from "vitest";
import { currentPage, mappedPage } from "#client/app-map/pages";
import { call, lastResult } from "#support/provider/tool-calls";
import { button, said, showChat } from "#support/react/chat";
import { textTokens } from "../../../server/src/loop/tokens.js";

const PAGES = [
  { path: "/customers/:id", title: "Customer" },
  { path: "/customers/new", title: "New customer" },
  { path: "/settings/billing/", title: "Billing", description: "Currency and tax" },
  { path: "/settings?tab=team", title: "Team" },
  { path: "/größen", title: "Sizes" },
];
const go = (path) => history.pushState(null, "", path);
beforeEach(() => go("/"));

function Mapped(map) {
  useAppMap(map);
  return null;
}

function showMap(pages = PAGES, navigate = vi.fn(go), provider = {}) {
  const app = (map) => (
    <>
      <Mapped {...map} />
      <input aria-label="Note" />
      <CopilotChat />
    </>
  );
  const chat = showChat(app({ pages, navigate: navigate ?? undefined }), {
    provider: { whenAndWhere: true, ...provider },
  });
  async function use(name, args) {
    chat.mock.reply(call(name, args));
    await chat.exchange("Please", `Answer ${chat.mock.requests.length}`);
    return lastResult(chat);
  }
  return { ...chat, navigate, use, remap: (map) => chat.rerender(app(map)) };
}

test("a path is a page of the map only if it can lead nowhere else", () => {
  showMap();
  const titles = (...paths) => paths.map((path) => mappedPage(path)?.title);
  expect(
    titles("/customers/7", "/customers/new", "/settings/billing", "/settings?tab=team", "/gr%C3%B6%C3%9Fen"),
  ).toEqual(["Customer", "New customer", "Billing", "Team", "Sizes"]);
  const values = [
    "",
    ":id",
    "..",
    "%2e%2E",
    ".\t.",
    "7?delete=1",
    "7#x",
    "7/delete",
    "7%2Fdelete",
    "7\\x",
    "7%5Cx",
    "7%2Fdelete%",
  ];
  const others = ["customers/7", "//customers/7", "/settings", "/settings?tab=danger", "/größen?x=1"];
  expect([...values.map((value) => `/customers/${value}`), ...others].filter(mappedPage)).toEqual([]);

  for (const address of ["/customers/7?x=1#y", "/admin/#/customers/7?x=1"]) {
    go(address);
    expect(currentPage().title).toBe("Customer");
  }
});

test("the model learns the pattern of the open page and not its address, and links go to the router", async () => {
  go("/customers/ada-lovelace?token=abc");
  const { exchange, mock, navigate, user, send } = showMap();
  await exchange("Hi", "Hello");
  expect(mock.requests[0].texts.join()).toContain('/customers/:id "Customer"');
  expect(JSON.stringify(mock.requests[0].body)).toContain("Currency and tax");
  expect(JSON.stringify(mock.requests[0].body)).not.toMatch(/lovelace|abc/);

  mock.reply("See [Billing](/settings/billing#tax).");
  await send("Where?");
  await user.click(await screen.findByRole("link", { name: "Billing" }, { timeout: 20_000 }));
  expect(navigate.mock.calls).toEqual([["/settings/billing#tax"]]);
});

test("the pages of a map that has unmounted are no longer listed", async () => {
  const app = (hasAdmin) => (
    <>
      {hasAdmin && <Mapped pages={[{ path: "/admin", title: "Payroll" }]} />}
      <Mapped pages={PAGES} />
      <CopilotChat />
    </>
  );
  const { exchange, mock, rerender } = showChat(app(true));
  await exchange("Hi", "Hello");
  rerender(app(false));
  await exchange("And now?", "Still here");
  expect(mock.requests.map(({ body }) => JSON.stringify(body.tools).includes("Payroll"))).toEqual([true, false]);
});

test("a map of 1,000 pages is searched, and adds under 500 tokens to a request", async () => {
  const many = Array.from({ length: 995 }, (_, at) => ({ path: `/settings/s${at}`, title: `Setting ${at}` }));
  go("/customers/7");
  const { use, mock, navigate } = showMap([...many, ...PAGES]);
  expect((await use("find_page", { query: "curency setting" })).split("\n")[1]).toContain("/settings/billing/");
  expect(navigate).not.toHaveBeenCalled();
  const [{ body, texts }] = mock.requests;
  expect(textTokens(JSON.stringify(body.tools) + texts.join())).toBeLessThan(500);
});

test("a page opens through the router, and the person is asked first if they have typed in this one", async () => {
  const { use, navigate, user, mock, send } = showMap();
  expect(await use("open_page", { path: "/customers/7/delete" })).toContain("is not a page");
  expect(await use("open_page", { path: "/customers/7" })).toBe('Opened "Customer".');
  expect(mock.requests.at(-1).texts.at(-1)).toContain("/customers/:id");

  await user.type(screen.getByLabelText("Note"), "Half");
  mock.reply(call("open_page", { path: "/customers/new" }), "Stayed");
  await send("Go");
  await user.click(await button("Deny"));
  await said("Stayed");
  expect(navigate.mock.calls).toEqual([["/customers/7"]]);
});

test("without a router, no page is loaded that would lose the chat", async () => {
  expect(await showMap(PAGES, null).use("open_page", { path: "/customers/7" })).toContain("this chat is not saved");
  expect(location.pathname).toBe("/");
});

test("the map follows its props, and one that cannot be used is named", async () => {
  const onError = vi.fn();
  const { remap } = showMap(PAGES, go, { onError });
  remap({ pages: [{ path: "/a", title: "A" }] });
  expect([mappedPage("/a")?.title, mappedPage("/customers/7")]).toEqual(["A", undefined]);
  remap({ pages: [{ path: "https://example.com", title: "B" }] });
  await vi.waitFor(() => expect(onError.mock.calls[0][0].message).toContain("pages[0] needs a `path`"));
});
