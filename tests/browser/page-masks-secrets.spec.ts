import { expect } from "@playwright/test";
import { setBody, test } from "#support/browser/page-layer";

const labelled = (text) => `<label>${text} <input></label>`;

const SECRET_FIELDS = [
  ...["Card number", "Kartennummer", "Numéro de carte", "Número de tarjeta", "Número do cartão", "Номер карты"].map(
    labelled,
  ),
  ...[
    "カード番号",
    "银行卡号",
    "카드 번호",
    "رقم البطاقة",
    "Passwort",
    "Contraseña",
    "Şifre",
    "Hasło",
    "パスワード",
  ].map(labelled),
  ...["पासवर्ड", "รหัสผ่าน", "Mật khẩu", "PIN", "CVV2", "API key", "Verification code", "Card *"].map(labelled),
  '<input name="card">',
  '<input name="pwd">',
  '<input id="user_passwd">',
  '<input placeholder="Security code">',
  '<input aria-label="One-time code">',
  '<label for="a">Passphrase</label><textarea id="a"></textarea>',
  '<b id="b">Mot de passe</b><p>Other</p><input aria-labelledby="b">',
  "<table><tr><td>Card no.</td><td><input></td></tr></table>",
  '<fieldset><legend>Card number</legend><input maxlength="4"> - <input maxlength="4"></fieldset>',
  '<label>Αριθμός <input value="4111 1111 1111 1111"></label>',
  '<input value="378282246310005">',
  '<input value="４２４２４２４２４２４２４２４２">',
  "<textarea>Charge 5555-5555-5555-4444 12/28 please</textarea>",
  '<input autocomplete="new-password">',
];

const OPEN_FIELDS = [
  ...[
    "Passenger",
    "Passport country",
    "Shipping",
    "Card title",
    "Name on card",
    "Credit card holder",
    "Max tokens",
  ].map(labelled),
  ...["Secretary", "Discard reason", "Topping"].map(labelled),
  '<input name="cardTitle">',
  '<input role="combobox" type="search" autocomplete="new-password">',
  '<label><input type="checkbox"> Show password</label>',
  '<textarea placeholder="Describe the problem, and never include your password here."></textarea>',
  "<fieldset><legend>Credit card</legend><label>Name <input></label></fieldset>",
  // A wrong check digit, an order number, an IMEI, an IBAN, a parcel number, a time and a fraction.
  ...[
    "4242 4242 4242 4241",
    "1000000000000008",
    "490154203237518",
    "DE89 4242 4242 4242 4242 00",
    "9400 4242 4242 4242 4242 00",
    "1767225600000",
    "0.4242424242424242",
  ].map((value) => `<input value="${value}">`),
];

async function maskedAmong(page, forms) {
  await setBody(page, forms.map((form) => `<section><div><div>${form}</div></div></section>`).join(""));
  const flags = await page.evaluate(() => {
    const { hides } = findMasks();
    return [...document.body.children].map((form) => [...form.querySelectorAll("input, textarea")].every(hides));
  });
  return forms.filter((_, at) => flags[at]);
}

test("finds secrets by label, placeholder, name and a card's digits", async ({ page }) => {
  expect(await maskedAmong(page, SECRET_FIELDS)).toEqual(SECRET_FIELDS);
});

test("leaves other fields and other long numbers", async ({ page }) => {
  expect(await maskedAmong(page, OPEN_FIELDS)).toEqual([]);
});

test("finds a card number in each script of digits and each grouping", async ({ page }) => {
  const inScript = (zero: number): string =>
    "4242 4242 4242 4242".replace(/\d/g, (digit) => String.fromCharCode(zero + Number(digit)));
  const numbers = [...[0xff10, 0x660, 0x6f0, 0x966].map(inScript), "4242.4242.4242.4242", "3782 822463 10005"];
  numbers.push("4242 4242  4242 4242", "4242 – 4242 – 4242 – 4242");
  const fields = numbers.map((number) => `<input value="${number}">`);
  expect(await maskedAmong(page, fields)).toEqual(fields);
  await setBody(
    page,
    `<p>Card ${"<span>4242</span>".repeat(4)}</p><p><b>2029</b> <b>2030</b> <b>2031</b> <b>2032</b></p>`,
  );
  expect(await page.evaluate(() => findMasks().texts.map(({ data }) => data))).toEqual(Array(4).fill("4242"));
});

test("follows a label that is added, tied or untied, in the same task or an earlier one", async ({ page }) => {
  const steps = [
    "document.querySelector('p').innerHTML = '<label for=a>Password</label>'",
    "document.querySelector('label').htmlFor = 'b'",
    "document.querySelector('input').id = 'b'",
    "document.querySelector('label').remove()",
  ];
  const isMasked = "findMasks().hides(document.querySelector('input'))";
  for (const inSameTask of [true, false]) {
    await setBody(page, '<input id="a"><p></p>');
    const seen = [await page.evaluate(isMasked)];
    for (const step of steps) {
      if (!inSameTask) await page.evaluate(step);
      seen.push(await page.evaluate(`${inSameTask ? step : ""};${isMasked}`));
    }
    expect(seen).toEqual([false, true, false, true, false]);
  }
});

test("finds labels in shadow roots and frames, and leaves the page's fields as they were", async ({ page }) => {
  const form = "<input id=a><label for=a>Password</label>";
  await setBody(
    page,
    `<div><template shadowrootmode="open">${form}</template></div><iframe srcdoc="${form}"></iframe>
     <input id="a"><label for="a">Town</label>`,
  );
  expect(await page.evaluate(() => findMasks().roots.length)).toBe(2);
  expect(await page.evaluate(() => readOutline())).toContain('textbox "Town"');
  expect(await page.evaluate(() => Object.hasOwn(document.querySelector("input"), "labels"))).toBe(false);
});

test("finds a repeat of each secret, whatever it begins with, and no mix of two", async ({ page }) => {
  const secrets = ["^]-\\[a.1", "🔑🔑🔑 key 7", "账户 4471-09", "ab12cd34", "wx56yz78"];
  const texts = [...secrets.map((secret) => `Not ab12c but ${secret}`), "ab56cd34"];
  const fields = secrets.map((secret) => `<input type="password" value="${secret}">`);
  await setBody(page, [...fields, ...texts.map((text) => `<p>${text}</p>`)].join(""));
  expect(await page.evaluate(() => findMasks().texts.map(({ data }) => data))).toEqual(texts.slice(0, -1));
});
