"""Writes a file, and reads it as an FAQ."""

import csv
import io
import json

import openpyxl

from ragcheck import Context, Settings, read_faq
from ragcheck.cases.sources import load_questions
from ragcheck.core.settings import Choice

KOREAN = [
    ("환불은 언제 되나요?", "접수 후 3일 안에 환불됩니다."),
    ("배송비는 얼마인가요?", '배송비는 3,000원입니다; "도서 지역"은\n5,000원입니다.'),
    ("회원 탈퇴 방법", "앱의 설정 메뉴에서 직접 탈퇴할 수 있습니다."),
]
RUSSIAN = [
    ("Как вернуть товар?", "Принесите его в магазин, чек не нужен."),
    ("Сколько стоит доставка?", "Доставка стоит 300 рублей; самовывоз бесплатный."),
]
ENGLISH = [
    ("How do I pay?", "By card or by bank transfer."),
    ("Can I cancel?", "Yes, within 7 days."),
    ("Where is my parcel?", "Follow the link in our email."),
]


def save(path, content, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(content, str | bytes):
        content = json.dumps(content, ensure_ascii=False)
    path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return path


def delimited(rows, separator=",", line_end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().replace("\r\n", "\n").replace("\n", line_end)


def workbook(path, sheets, merge=(), hide=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hide else "visible"
        for row in rows:
            sheet.append(row)
    for cells in merge:
        book.worksheets[0].merge_cells(cells)
    book.save(path)
    return path


def read(path, name="auto", **options):
    return read_faq(path, Context(Settings(adapter=Choice(name, options))))


def pairs(faq):
    return [(entry.question, entry.answer) for entry in faq.entries]


def topics(faq):
    return [entry.topic for entry in faq.entries]


def said(faq):
    return "\n".join(faq.notes)


def read_questions(path):
    return load_questions(Context(Settings(questions=path))).cases
