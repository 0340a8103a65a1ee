"""Writes the files beside it with real programs. Tests read those files, and never run this.

Needs openpyxl, XlsxWriter, python-docx, pikepdf, Pillow and LibreOffice's `soffice`.
"""

import datetime
import io
import os
import shutil
import subprocess
import tempfile

import docx
import openpyxl
import pikepdf
import xlsxwriter
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import RGBColor
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Color, Font, PatternFill
from PIL import Image

os.chdir(os.path.dirname(os.path.abspath(__file__)))

HEADER = ["Region", "Customer", "Wage", "Code", "Due", "Amount", "Share", "Double"]
ROWS = [
    ["North", "Café Müller", "SECRET-1", 501, datetime.date(2030, 12, 31), 1234.5, 0.125, "=F4*2"],
    [None, 'Harbour "Mills", Ltd', "SECRET-2", 7, datetime.date(2031, 1, 2), 20, 0.5, "=F5*2"],
    ["South", "SECRET-3", "SECRET-4", 8, datetime.date(2031, 1, 3), 30, 0.25, "=F6*2"],
    ["West", "山田商店", "SECRET-5", 90210, datetime.date(2031, 2, 1), -4, 1, "=F7*2"],
]
FORMATS = [None, None, None, "00000", "dd.mm.yyyy", '#,##0.00" €"', "0.0%", None]


def with_openpyxl() -> None:
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Orders"
    for row in [["Open orders"], [], HEADER, *ROWS]:
        sheet.append(row)
    for row in sheet.iter_rows(min_row=4):
        for cell, pattern in zip(row, FORMATS):
            cell.number_format = pattern or "General"
    sheet.merge_cells("A1:H1")
    sheet.merge_cells("A4:A5")
    sheet.column_dimensions["C"].hidden = True
    sheet.row_dimensions[6].hidden = True
    sheet["B4"].comment = Comment("SECRET-6", "Ada")
    wages = book.create_sheet("Wages")
    wages.append(["SECRET-7"])
    wages.sheet_state = "hidden"
    book.save("openpyxl.xlsx")


def with_xlsxwriter() -> None:
    with xlsxwriter.Workbook("xlsxwriter.xlsx", {"date_1904": True}) as book:
        sheet = book.add_worksheet("Orders")
        sheet.merge_range("A1:H1", "Open orders")
        sheet.merge_range("A4:A5", "")
        sheet.write_row(2, 0, HEADER)
        for at, row in enumerate(ROWS):
            for column, (value, pattern) in enumerate(zip(row, FORMATS)):
                sheet.write(3 + at, column, value, book.add_format({"num_format": pattern or "General"}))
        sheet.set_column("C:C", None, None, {"hidden": True})
        sheet.set_row(5, None, None, {"hidden": True})
        sheet.write_comment("B4", "SECRET-6")
        wages = book.add_worksheet("Wages")
        wages.write(0, 0, "SECRET-7")
        wages.hide()

    with xlsxwriter.Workbook("xlsxwriter-odd.xlsx") as book:
        sheet = book.add_worksheet("Odd")
        for column, index in enumerate([14, 27, 31, 36, 50, 58, 32]):
            style = book.add_format()
            style.set_num_format(index)
            sheet.write(0, column, 44623.58, style)
        sheet.write_row(1, 0, [1234567890123, 0.1 + 0.2, True, 0.00000012, "two\r\nlines"])
        sheet.write_rich_string(1, 5, "Rich ", book.add_format({"bold": True}), "text")
        sheet.write(1, 6, "SECRET-1", book.add_format({"num_format": ";;;"}))
        sheet.write_formula(2, 0, "=1+1", None, 2)
        sheet.write_formula(2, 1, "=1/0", None, "#DIV/0!")
        sheet.write_array_formula("C3:D3", "{=A2:B2*2}")
        sheet.write(4, 0, "Tea")
        sheet.merge_range("B4:B5", 40)
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Odd!$A$2:$B$2"})
        sheet.insert_chart("A8", chart)


def with_python_docx() -> None:
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Draft of March"
    document.add_heading("Terms", 1)
    paragraph = document.add_paragraph("The price is ")
    paragraph.add_run("SECRET-1").font.hidden = True
    paragraph.add_run("free").font.strike = True
    document.add_comment(paragraph.add_run(" 10"), "SECRET-2", author="Ada")
    paragraph.add_run("2").font.superscript = True
    document.styles.add_style("Aside", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.add_paragraph("SECRET-3", "Aside")
    for text, style in [("Order", "List Number"), ("by post", "List Bullet"), ("Pay", "List Number")]:
        document.add_paragraph(text, style)

    table = document.add_table(3, 3)
    for row, texts in zip(table.rows, [["Region", "Item", "Price"], ["North", "Tea", "€3"], ["", "Coffee", "€4"]]):
        for cell, text in zip(row.cells, texts):
            cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))

    names = nsdecls("w", "m")
    field = f'<w:fldSimple {names} w:instr="MERGEFIELD Name"><w:r><w:t>Ada Lin</w:t></w:r></w:fldSimple>'
    document.add_paragraph("Signed by ")._p.append(parse_xml(field))
    square = "<m:sSup><m:e><m:r><m:t>r</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup>"
    half = f"<m:f><m:num><m:r><m:t>a+b</m:t></m:r></m:num><m:den>{square}</m:den></m:f>"
    document.add_paragraph("Rate: ")._p.append(parse_xml(f"<m:oMath {names}>{half}</m:oMath>"))
    picture = io.BytesIO()
    Image.new("RGB", (4, 4), "blue").save(picture, "PNG")
    document.add_picture(picture)._inline.docPr.set("descr", "Our seal")
    document.save("python-docx.docx")


def with_libreoffice(source: str, target: str, kind: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        profile = f"-env:UserInstallation=file://{folder}/profile"
        subprocess.run(["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, source], check=True)
        shutil.move(os.path.join(folder, os.path.splitext(os.path.basename(source))[0] + os.path.splitext(target)[1]), target)


def clauses() -> None:
    inner = '<ol type="a"><li>Goods<li>Services<ol type="i"><li>Repair<li>Advice</ol></ol>'
    link = '<p><a href="https://example.com/terms">Full terms</a></p>'
    with tempfile.NamedTemporaryFile("w", suffix=".html") as page:
        page.write(f'<ol start="4"><li>Scope{inner}<li>Payment</ol><p>Annex</p><ol type="I"><li>Prices</ol>{link}')
        page.flush()
        with_libreoffice(page.name, "libreoffice-lists.docx", "docx:MS Word 2007 XML")


def colours() -> None:
    book = openpyxl.Workbook()
    book.active.title = "Plain"
    plain = [("Black", None, None), ("White on blue", "FFFFFF", "0000FF"), ("SECRET-1", "FFFFFF", None)]
    plain += [("SECRET-2", Color(theme=0), None), ("SECRET-3", "000000", "000000"), ("SECRET-4", "FF0000", "FF0000")]
    ruled = book.create_sheet("Coloured by a rule")
    ruled.conditional_formatting.add("A1", FormulaRule(["TRUE"], fill=PatternFill(bgColor="0000FF")))
    for sheet, cells in [(book.active, plain), (ruled, [("White", "FFFFFF", None), ("SECRET-5", None, Color(theme=1))])]:
        for column, (text, ink, fill) in enumerate(cells, 1):
            cell = sheet.cell(1, column, text)
            if ink:
                cell.font = Font(color=ink)
            if fill:
                cell.fill = PatternFill("solid", fgColor=fill)
    book.save("colours-openpyxl.xlsx")

    document = docx.Document()
    white = RGBColor(255, 255, 255)
    shading = lambda fill: parse_xml(f'<w:shd {nsdecls("w")} w:val="clear" w:fill="{fill}"/>')
    paragraph = document.add_paragraph("Paid to ")
    paragraph.add_run("SECRET-1").font.highlight_color = WD_COLOR_INDEX.BLACK
    paragraph.add_run(" by ")
    paragraph.add_run("SECRET-2").font.color.rgb = white
    paragraph = document.add_paragraph()
    paragraph.add_run("White on blue").font.color.rgb = white
    paragraph._p.get_or_add_pPr().append(shading("0000FF"))
    document.add_paragraph("Automatic on black")._p.get_or_add_pPr().append(shading("000000"))
    heading, blackened = document.add_table(1, 2, "Colorful List").rows[0].cells
    heading.paragraphs[0].add_run("Heading").font.color.rgb = white
    blackened.paragraphs[0].add_run("SECRET-3").font.color.rgb = RGBColor(0, 0, 0)
    blackened._tc.get_or_add_tcPr().append(shading("000000"))
    document.save("colours-python-docx.docx")
    with_libreoffice("colours-openpyxl.xlsx", "colours-libreoffice.xlsx", "xlsx")
    with_libreoffice("colours-python-docx.docx", "colours-libreoffice.docx", "docx")


def pdfs() -> None:
    pdf = pikepdf.new()
    page = pdf.add_blank_page()
    font = pikepdf.Dictionary(Type=pikepdf.Name.Font, Subtype=pikepdf.Name.Type1, BaseFont=pikepdf.Name.Helvetica)
    page.Resources = pikepdf.Dictionary(Font=pikepdf.Dictionary(F=font))
    page.Contents = pdf.make_stream(b"BT /F 12 Tf 72 720 Td (Invoice 42) Tj ET")
    no_copying = pikepdf.Permissions(extract=False)
    for name, user, revision in [("no-copying-r4", "", 4), ("no-copying-r6", "", 6), ("password", "open", 6)]:
        encryption = pikepdf.Encryption(user=user, owner="owner", R=revision, allow=no_copying)
        pdf.save(f"{name}.pdf", encryption=encryption, compress_streams=False)


with_openpyxl()
with_xlsxwriter()
with_python_docx()
with_libreoffice("openpyxl.xlsx", "libreoffice.xlsx", "xlsx")
with_libreoffice("python-docx.docx", "libreoffice.docx", "docx")
clauses()
colours()
pdfs()
