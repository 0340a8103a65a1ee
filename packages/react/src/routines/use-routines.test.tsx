import "fake-indexeddb/auto";
import { act, screen } from "@testing-library/react";
import { browserStorage, CopilotChat, usePageActions, useRoutines } from "sightline/react";
import { expect, test } from "vitest";
import { newId } from "#core/ids";
import { eventually, SLOW, showChat } from "#support/react/chat";
import { de } from "../locales/de.js";

const open = (name, value) => ({ name, inputs: [{ name: "id", label: "Id" }], steps: [{ action: "go_to", value }] });

function show(labels) {
  const storage = browserStorage({ scope: newId() });
  const hook = {};
  function App() {
    usePageActions();
    Object.assign(hook, useRoutines({ routines: [open("Open", "/app/{{id}}")] }));
    return <CopilotChat labels={labels} />;
  }
  const paths = () => hook.routines.map(({ steps }) => steps[0].value);
  const lists = (...wanted) => eventually(() => expect(paths()).toEqual(wanted));
  return { hook, storage, lists, ...showChat(<App />, { provider: { storage } }) };
}

test("`save` and `remove` change the person's routines, and an erase takes them off the screen too", async () => {
  const { hook, storage, lists } = show();
  await lists("/app/{{id}}");
  await act(() => hook.save(open("open", "/own/{{id}}")));
  await lists("/own/{{id}}");
  await expect(hook.save(open("Away", "//other.test/{{id}}"))).rejects.toThrow("a path of this site");
  await act(() => hook.remove("Open"));
  await lists("/app/{{id}}");
  await expect(hook.remove("Open")).rejects.toThrow("has no routine named");

  await act(() => hook.save(open("Second", "/second/{{id}}")));
  sessionStorage.setItem("sightline-recording", "{}");
  await act(() => storage.erase());
  await lists("/app/{{id}}");
  expect(sessionStorage.getItem("sightline-recording")).toBeNull();
});

test("`run` asks no model, and gives the cause if it cannot begin", async () => {
  const { hook, mock, lists } = show();
  await lists("/app/{{id}}");
  expect((await act(() => hook.run("Other"))).error.message).toContain('No routine is named "Other"');
  expect((await act(() => hook.run("Open", {}))).error.message).toContain("An input has no text");
  expect(mock.requests).toEqual([]);
});

test("why a routine or a file of rows is refused is said in the person's language", async () => {
  const { user, click } = show(de);
  const refuses = async (name, text, cause) => {
    await user.upload(document.querySelector(".sl-routines [type=file]"), new File([text], name));
    await screen.findByText(cause, {}, SLOW);
  };
  await click("Routinen");
  await screen.findByText("Vormachen", {}, SLOW);
  await refuses("a.json", "{", "Das ist keine Routine.");
  await refuses("a.json", JSON.stringify({ name: "A", version: 2 }), /neueren Version der App/);
  await refuses("a.json", JSON.stringify(open("A", "{{id}}")), /^Schritt 1 dieser Routine ist beschädigt/);
  await click("Open");
  await refuses("a.csv", "name\nAda\n", /^Diese Datei ist nicht verwendbar.*Überschriften: id\.$/);
});
