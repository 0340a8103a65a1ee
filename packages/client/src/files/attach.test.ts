import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { png } from "#support/data/images";
import { docx, fixture, workbook } from "#support/data/office";
import { stack } from "#support/engine/stack";
import { readAgain } from "./doubt.js";

const CSV = "id,customer,item,price\r\n1,José Müller,Café crème,€4.50\r\n2,Ann Lee,Green tea,€12.00\r\n";

/** The platform has no encoder for these, so this inverts its decoder over all one- and two-byte codes. */
function encode(text, encoding) {
  const codes = new Map();
  for (let code = 0xffff; code > 0; code--) {
    const bytes = code > 255 ? [code >> 8, code & 255] : [code];
    codes.set(new TextDecoder(encoding).decode(Uint8Array.from(bytes), { stream: true }), bytes);
  }
  return Uint8Array.from([...text].flatMap((character) => codes.get(character)));
}

async function modelReads(bytes, name = "file") {
  const { copilot, mock, state } = stack();
  await copilot.attach([new File([bytes], name)]);
  expect(state().attachmentErrors).toEqual([]);
  mock.reply("Read");
  await copilot.send();
  return mock.requests[0].texts.join("\n");
}

const pdf = (bytes) => new Blob(["%PDF-1.7\n1 0 obj\n", new Uint8Array(bytes), "\n%%EOF"]);

test.each([
  ["UTF-8", CSV, (text) => Buffer.from(text)],
  ["UTF-8 with a mark", CSV, (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16 LE", CSV, (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16 BE", CSV, (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["windows-1252", CSV, (text) => encode(text, "windows-1252")],
  ["Mac Roman", CSV, (text) => encode(text.replaceAll("\n", ""), "macintosh")],
  ["windows-1251", "имя,город\r\nИванов,Москва\r\nПетрова,Казань\r\n", (text) => encode(text, "windows-1251")],
  ["Shift JIS", "名前,状態\r\n山田太郎,発送済み\r\nコーヒー,東京都\r\n", (text) => encode(text, "shift_jis")],
  [
    "Shift JIS with Windows' own signs",
    "名前,状態\r\n①山田太郎,㈱発送済み\r\nコーヒー,東京都\r\n",
    (text) => encode(text, "shift_jis"),
  ],
  [
    "MS-DOS",
    "id,customer,item\r\n1,José Müller,Café crème\r\n",
    () => Buffer.from("id,customer,item\r\n1,Jos\x82 M\x81ller,Caf\x82 cr\x8ame\r\n", "latin1"),
  ],
  ["UTF-16 with no Latin letter", "名前は山田太郎です", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16 without a mark", CSV, (text) => Buffer.from(text, "utf16le")],
  ...["196°C", "2 × Espresso", "200 µm", "1\u00a0234,50\u00a0€", "“Best” seller", "It’s £12.50"].map((sign) => [
    `windows-1252 with only ${sign}`,
    `id;item\r\n1;${sign}\r\n2;Tea\r\n`,
    (text) => encode(text, "windows-1252"),
  ]),
  ...["José Muñoz", "Peña", "Hélène", "Tromsø"].map((name) => [
    `windows-1252 with only ${name}`,
    `name,city\r\n${name},Leeds\r\n`,
    (text) => encode(text, "windows-1252"),
  ]),
  ["windows-1252 with few accents", "item,price\nCafé crème,€4.50\n", (text) => encode(text, "windows-1252")],
  ["UTF-8 with one accent", "The meeting is at the café in the morning.", (text) => Buffer.from(text)],
  ["UTF-8 with a late accent", `${"1,plain row\n".repeat(25_000)}2,Café €`, (text) => Buffer.from(text)],
  ["UTF-8 that starts like a bitmap", "BMW,3\nCitroën,4", (text) => Buffer.from(text)],
  ["Windows-1252 that starts like a bitmap", "BMI,Größe\n22,Müller", (text) => Buffer.from(text, "latin1")],
  ["UTF-8 with a terminal's colours", "\x1b[31mfailed\x1b[0m ✗", (text) => Buffer.from(text)],
  ["UTF-8 that claims to be UTF-16", '<?xml version="1.0" encoding="utf-16"?><a>bc</a>', (text) => Buffer.from(text)],
])("the model reads text in %s as it was written", async (_, text, save) => {
  const read = await modelReads(save(text));
  const inLines = (some) => some.replace(/\r\n?/g, "\n");
  expect(inLines(read).includes(inLines(text).trim())).toBe(true);
});

test.each([
  ["windows-1250", "imię,miasto\r\nMałgorzata Wąs,Łódź\r\nPaweł Żółć,Świnoujście\r\n"],
  ["windows-1250", "jméno,město\r\nJiří Dvořák,České Budějovice\r\nTomáš Černý,Plzeň\r\n"],
  ["windows-1253", "όνομα,πόλη\r\nΓιώργος Παπαδόπουλος,Αθήνα\r\nΜαρία,Θεσσαλονίκη\r\n"],
])("text in %s is read whatever language the browser has", async (encoding, text) => {
  expect((await modelReads(encode(text, encoding))).replaceAll("\r", "")).toContain(text.replaceAll("\r", "").trim());
});

// The Turkish code page differs from the Western one in six letters.
const TURKISH = "adı,şehir\nAyşe Yılmaz,İstanbul\nÇağlar Doğan,Muğla\n";
const ambiguous = () => new File([encode(TURKISH, "windows-1254")], "a.csv");

test("an ambiguous file offers its readings, and only the one that is chosen reaches the model", async () => {
  const { copilot, mock, state } = stack();
  await copilot.attach([ambiguous(), new File([CSV], "b.csv")]);
  const [{ id, doubt }, clear] = state().attachments;
  expect(clear.doubt).toBeUndefined();
  const { encoding } = doubt.readings.find(({ words }) => /ı|ş|İ/.test(words));
  copilot.detach(id);
  mock.reply("Read");
  // Enter right after the choice.
  void copilot.attach([await readAgain(doubt, encoding, "a.csv")]);
  await copilot.send();
  expect(mock.requests[0].texts.join()).toContain(TURKISH.trim());
  expect(JSON.stringify(state().messages)).not.toContain("doubt");
});

test("of readings that tie, the one in the browser's language comes first", async () => {
  vi.stubGlobal("navigator", { languages: ["tr-TR", "en"] });
  onTestFinished(() => vi.unstubAllGlobals());
  expect(await modelReads(ambiguous())).toContain(TURKISH.trim());
});

test.each([
  ["code sends it", (copilot) => copilot.send("Check", { files: [ambiguous()] })],
  [
    "the person sends it while it is being read",
    (copilot) => {
      copilot.setDraft("Check");
      void copilot.attach([ambiguous()]);
      return copilot.send();
    },
  ],
])("an ambiguous file waits in the draft if %s, and goes once its words have been on show", async (_, send) => {
  const { copilot, mock, state } = stack();
  await send(copilot);
  expect(mock.requests).toEqual([]);
  expect(state()).toMatchObject({ draft: "Check", attachments: [{ name: "a.csv", doubt: {} }], attachmentErrors: [] });
  mock.reply("Read");
  await copilot.send();
  expect(mock.requests[0].texts.join()).toMatch(/stanbul.*Check/s);
});

test("a workbook and a document reach the model as text", async () => {
  expect(await modelReads(fixture("libreoffice.xlsx"))).toContain("North,Café Müller,00501");
  expect(await modelReads(fixture("libreoffice.docx"))).toContain("| North | Coffee | €4 |");
});

test.each(["no-copying-r4.pdf", "no-copying-r6.pdf"])("%s opens freely, and so is sent, unencrypted", async (name) => {
  const { copilot, mock } = stack();
  mock.reply("Read");
  await copilot.send("Read it", { files: [new File([fixture(name)], name)] });
  const { data } = mock.requests[0].messages.flatMap(({ parts }) => parts).find(({ type }) => type === "file");
  expect(atob(data)).toContain("(Invoice 42)");
  expect(atob(data)).not.toContain("/Encrypt");
});

const small = () => workbook({ One: [["a"]] });
const compound = (name) => new Blob([Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0, 0), Buffer.from(name, "utf16le")]);

const withSheet = (bytes) => zipSync({ ...unzipSync(small()), "xl/worksheets/sheet1.xml": bytes }, { level: 1 });

/** An archive that states a size of one byte for 40 MB. */
function understated() {
  const zip = Buffer.from(withSheet(new Uint8Array(40e6)));
  zip.writeUInt32LE(1, zip.lastIndexOf("xl/worksheets/sheet1.xml") - 22);
  return zip;
}

const huge = (start) => new Blob([start, new Uint8Array(60e6)]);

test.each([
  ["empty", /empty/, () => ""],
  ["a workbook cut short", /damaged/, () => small().slice(0, 500)],
  ["a broken document", /damaged/, () => docx("<w:p><w:r></w:p")],
  [
    "a workbook without its sheet",
    /damaged/,
    () => zipSync({ ...unzipSync(small(), { filter: ({ name }) => !name.includes("sheet1") }) }),
  ],
  ["a workbook with a password", /password/, () => compound("EncryptedPackage")],
  ["an .xls file", /older Office format/, () => compound("Workbook")],
  ["small only while zipped", /once unpacked.*25 MB/, () => withSheet(new Uint8Array(40e6))],
  ["an archive that understates its size", /damaged/, understated],
  ["a 60 MB video", /cannot read it/, () => huge("\0\0\0 ftypisom")],
  ["a 60 MB picture", /a file can be 50 MB/, () => huge(png())],
  ["a PNG cut short", /damaged/, () => png().subarray(0, 60)],
  ["one long text in many cells", /too large.*2.5 MB/, () => workbook({ A: Array(100).fill(["x".repeat(30_000)]) })],
  ["a document without text", /no text/, () => docx("<w:p/>")],
  ["another archive", /cannot read it/, () => zipSync({ "a.txt": strToU8("a") })],
  ["a program", /cannot read it/, () => Uint8Array.from({ length: 999 }, (_, at) => (at * 7) % 256)],
  ["a PDF with a password", /password/, () => fixture("password.pdf")],
  ["a PDF cut short", /damaged/, () => pdf(100).slice(0, 50)],
  ["a PDF over 20 MB", /too large/, () => pdf(20_000_001)],
])("%s: it is refused with its cause, and the draft and other files stay", async (_, cause, content) => {
  const { copilot, state } = stack();
  copilot.setDraft("Look");
  await copilot.attach([new File([content()], "bad"), new File([png()], "good.png")]);
  expect(state().attachmentErrors.map(({ message }) => message)).toEqual([expect.stringMatching(cause)]);
  expect([state().draft, ...state().attachments.map(({ name }) => name)]).toEqual(["Look", "good.png"]);
});

const documentSizes = (mock) =>
  mock.requests
    .at(-1)
    .messages.flatMap(({ parts }) => parts)
    .filter(({ type }) => type === "file")
    .map(({ data }) => Math.round((data.length * 0.75) / 1e5) / 10);

test("a large PDF goes with pictures in any order, and stays when more pictures follow", async () => {
  const { copilot, mock, state } = stack();
  const photo = (seed) => new File([png({ seed, padding: 1.7e6 })], "photo.png");
  await copilot.attach([photo(1), new File([pdf(3e6)], "a.pdf")]);
  expect(state().attachmentErrors).toEqual([]);
  mock.reply("One", "Two");
  await copilot.send();
  await copilot.send("And this?", { files: [photo(2)] });
  expect(documentSizes(mock)).toEqual([3]);
  expect(mock.requests[1].images).toHaveLength(1);
});

test("a PDF of 20 MB reaches the model", async () => {
  const { copilot, mock } = stack();
  mock.reply("Read");
  await copilot.send("Read it", { files: [new File([pdf(19_999_900)], "a.pdf")] });
  expect(documentSizes(mock)).toEqual([20]);
});

test.each([
  ["the Runtime's", { runtime: { limits: { bodyBytes: 4e6 } } }, /2.4 MB/],
  ["the host's", { client: { limits: { totalBytes: 2e6 } } }, /2 MB/],
])("a PDF over %s limit is refused when it is attached", async (_, settings, cause) => {
  const { copilot, state } = stack(settings);
  await copilot.attach([new File([pdf(3e6)], "a.pdf")]);
  expect(state().attachmentErrors.map(({ message }) => message)).toEqual([expect.stringMatching(cause)]);
});

test("a host's reader is asked before the built-in ones, and leaves other files to them", async () => {
  const fileReaders = [{ accepts: ({ file }) => file.name.endsWith(".zip"), read: ({ bytes }) => `${bytes[0]} first` }];
  const { copilot, mock } = stack({ client: { fileReaders } });
  await copilot.attach([new File([zipSync({})], "parts.zip"), new File(["Plain words"], "note.txt")]);
  mock.reply("Read");
  await copilot.send();
  expect(mock.requests[0].texts.join()).toMatch(/80 first.*Plain words/s);
});

test("a file is refused if a host's reader throws, finds no text or gives too much", async () => {
  const cause = new Error("Broken");
  const reads = { broken: () => Promise.reject(cause), blank: () => " ", long: () => "x".repeat(3_000_000) };
  const fileReaders = [{ accepts: () => true, read: ({ file }) => reads[file.name]() }];
  const { copilot, state } = stack({ client: { fileReaders } });
  await copilot.attach(Object.keys(reads).map((name) => new File(["x"], name)));
  expect(state().attachments).toEqual([]);
  expect(state().attachmentErrors).toMatchObject([
    { reason: "unreadable", cause },
    { reason: "noText" },
    { reason: "tooLarge" },
  ]);
});
