import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";

/** A file that a real program wrote. See office/make.py. */
export const fixture = (name) => readFileSync(new URL(`office/${name}`, import.meta.url));

const zip = (parts) => zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
const link = (id, type, target) => `<Relationship Id="${id}" Type="relationships/${type}" Target="${target}"/>`;
const escaped = (text) => text.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function cell(value) {
  if (typeof value === "number") return `<c><v>${value}</v></c>`;
  return value ? `<c t="inlineStr"><is><t>${escaped(value)}</t></is></c>` : "<c/>";
}

export const sheetData = (rows) =>
  `<sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData>`;

/** Each sheet is a list of rows, or its XML. */
export function workbook(sheets) {
  const all = Object.entries(sheets).map(([name, content], at) => ({ name, content, id: `sheet${at + 1}` }));
  return zip({
    "_rels/.rels": `<Relationships>${link("a", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook><sheets>${all.map(({ name, id }) => `<sheet name="${name}" r:id="${id}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${all.map(({ id }) => link(id, "worksheet", `worksheets/${id}.xml`)).join("")}</Relationships>`,
    ...Object.fromEntries(
      all.map(({ id, content }) => [
        `xl/worksheets/${id}.xml`,
        `<worksheet>${typeof content === "string" ? content : sheetData(content)}</worksheet>`,
      ]),
    ),
  });
}

export const docx = (body, parts = {}) =>
  zip({ "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`, ...parts });
