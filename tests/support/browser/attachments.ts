import { expect } from "@playwright/test";

/** In Windows' encoding. The chat reads it as UTF-8 text, so only the original has these bytes. */
export const PRICE_LIST = {
  name: "prices.csv",
  mimeType: "text/csv",
  buffer: Buffer.from("Artikel;Größe;Preis\r\nTürgriff;groß;12,50\r\nSchlüssel für Möbel;klein;3,20\r\n", "latin1"),
};

/** Sends the file in the chat, and gives the id that the model was told. */
export async function sendFile(chat, page, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), chat.button("Attach files").click()]);
  await chooser.setFiles(file);
  await expect(page.getByRole("button", { name: `Remove ${file.name}` })).toBeVisible();
  await chat.exchange("Here is a file", "I have the file.");
  return /\[Attachment "[^"]+", id ([^\]]+)\]/.exec(chat.mock.requests.at(-1).texts.join("\n"))[1];
}

export const attach = (name, id) => ({ action: "attach", name, value: id });
