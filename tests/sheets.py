"""Saving rows as people do, and reading them back through `check`."""

import csv
import io
import re
from pathlib import Path

import openpyxl
from odf import opendocument, table, text

OLD_COINS = '[coins]\n"£" = 240\ns = 12\nd = 1'


def as_text(encoding="utf-8", **dialect):
    def save(rows, stem):
        buffer = io.StringIO()
        # In text, 1.125 could be a thousand and more.
        rows = [["1 1/8" if cell == 1.125 else cell for cell in row] for row in rows]
        csv.writer(buffer, **dialect).writerows(rows)
        path = Path(f"{stem}.{'tsv' if dialect.get('delimiter') == chr(9) else 'csv'}")
        path.write_bytes(buffer.getvalue().encode(encoding))
        return path

    return save


def as_xlsx(rows, stem, **tabs):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for name, each in {"List": rows, **tabs}.items():
        sheet = book.create_sheet(name)
        for row in each:
            sheet.append([cell if cell != "" else None for cell in row])
    book.save(f"{stem}.xlsx")
    return Path(f"{stem}.xlsx")


def as_ods(rows, stem, gap=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="List")
    for row in rows:
        line = table.TableRow()
        for value in row or [""]:
            if value == "":
                cell = table.TableCell(numbercolumnsrepeated=gap)
            elif isinstance(value, str):
                cell = table.TableCell(valuetype="string")
                cell.addElement(text.P(text=value))
            else:
                cell = table.TableCell(valuetype="float", value=value)
            line.addElement(cell)
        sheet.addElement(line)
    book.spreadsheet.addElement(sheet)
    book.save(f"{stem}.ods")
    return Path(f"{stem}.ods")


def items(outcome, *keys):
    """The catalogue's own items, whose names are the ones with a capital: name -> values."""
    found = {name: item for name, item in outcome.json["items"].items() if not name.islower()}
    keys = keys or ("cost",)
    return {
        name: item[keys[0]] if len(keys) == 1 else tuple(item[key] for key in keys)
        for name, item in found.items()
    }


def settlers(outcome, key="wis"):
    return {settler["name"]: settler[key] for settler in outcome.json["settlers"]}


def told(outcome):
    return "\n".join(outcome.json["assumed"])


def hints(outcome):
    """The lines for the scenario that a refusal offers."""
    assert outcome.code == 2
    return re.findall(r"(?:roster|catalogue) = \{(?:[^{}]|\{[^{}]*\})*\}", outcome.err)
