"""HTML as text. Lists, tables, links and images are kept, in Markdown's notation."""

import html
import re
from collections.abc import Iterable

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ragcheck.files.limits import MAX_HTML_DEPTH, MAX_TAGS, past_limit

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCK = (
    "p|div|section|article|main|header|footer|aside|blockquote|figure|center|figcaption|details|summary|"
    "dl|dt|dd|li|ul|ol|table|tr|pre|hr|body|caption|address|form"
)
BLOCKS = {*HEADINGS, *_BLOCK.split("|")}
_SILENT = {"script", "style", "head", "template", "noscript", "svg", "-comment", "select", "input"}
_INLINE = "a|b|i|u|s|em|strong|span|font|small|sub|sup|mark|code|del|ins|strike|kbd|abbr|label|button|o:p"
_OTHER = "br|img|td|th|thead|tbody|tfoot|col|colgroup|iframe|video|source|picture|wbr|html|meta|link|path"
_NAMES = "|".join([*sorted(BLOCKS | _SILENT), _INLINE, _OTHER])
_TAG = rf"/?(?:{_NAMES})(?:\s+[^<>=]+=[^<>]*|\s+(?:open|hidden|nowrap))?\s*/?>"
_IS_HTML = re.compile(
    rf"</({_INLINE}|p|div|li|[uo]l|t[dr]|table|h\d)>|</?br\s*/?>|<img\s|\A\s*<(p|li|ul)>", re.I
)
_LAYS_OUT = re.compile(r"\A\s*<(p|div|[uo]l|table|h\d|section|html|body)\b", re.I)
_NOT_A_TAG = re.compile(rf"<(?!{_TAG}|!--)", re.I)
_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
_ENTITY = re.compile(r"&(#\d{1,7}|#x[0-9a-f]{1,6}|[a-z]{2,8});", re.I)
_NESTING = re.compile(
    r"<(/?)(?:div|span|[uod]l|table|section|blockquote|details|[biu]|em|strong|font)\b", re.I
)
_LONGEST_COPIED, _MOST_SPANNED = 300, 30  # characters and columns; spans must not multiply a page
_BREAK, _INDENT = "\x00", "\x01"  # a block's edge, and a space that tidying must keep


def parse_html(text: str, place: object) -> LexborHTMLParser:
    if text.count("<") > MAX_TAGS:
        raise past_limit(place, f"it has more than {MAX_TAGS:,} tags")
    depth = 0
    for tag in _NESTING.finditer(text):  # the parser takes quadratic time over deep nesting
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if depth > MAX_HTML_DEPTH:
            raise too_deep(place)
    return LexborHTMLParser(text)


def too_deep(place: object) -> Exception:
    return past_limit(place, f"its HTML is nested more than {MAX_HTML_DEPTH} deep", "Close its tags.")


def without_html(text: str, place: object) -> str:
    """`text` as it is, unless it holds real tags. Words in angle brackets, and code, stay."""
    if "&lt;" in text and "<" not in text and _IS_HTML.search(unescaped := html.unescape(text)):
        text = unescaped if unescaped.lstrip().startswith("<") else text
    if "<" not in text or not _IS_HTML.search(_CODE.sub("", text)):
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
    if not _LAYS_OUT.match(text):
        # Text with a few tags in it: its own line ends count.
        text = _CODE.sub(lambda code: html.escape(code[0], quote=False), text)
        text = re.sub(r"(?m)^ +(?=(?:[-*+]|\d+\.) )", lambda indent: _INDENT * len(indent[0]), text)
        text = re.sub(r"(?m)^\|.*", lambda row: re.sub(r"(?i)<br\s*/?>", " ", row[0]), text)
        text = re.sub(
            r"(?i)(</?(?:br|p|li|[uo]l|div|t[dhr]|table|tbody|thead)\b[^<>]*>)[ \t]*\n", r"\1", text
        )
        text = re.sub(r"\n(?![^<>]{0,200}=[^<>]{0,200}>)", "<br>", text)
    body = parse_html(f"<body>{_NOT_A_TAG.sub('&lt;', text)}", place).body
    try:
        return render([body] if body else [])
    except RecursionError:
        raise too_deep(place) from None


def render(nodes: Iterable[LexborNode]) -> str:
    return _tidy("".join(map(_render, nodes))).replace(_INDENT, " ")


def one_line(node: LexborNode) -> str:
    """The words of `node`, with no notation."""
    return " ".join(_render(node, plain=True).replace(_BREAK, " ").replace(_INDENT, " ").split())


def table_rows(table: LexborNode) -> list[list[str]]:
    """The text of each row's cells. A short one that spans several rows or columns stands in each of them."""
    parts = [table, *(child for child in table.iter() if child.tag in ("thead", "tbody", "tfoot"))]
    rows = []
    spanning: dict[int, tuple[str, int]] = {}  # by column: the text, and the row before which it ends
    for index, tr in enumerate(row for part in parts for row in part.iter() if row.tag == "tr"):
        cells = [cell for cell in tr.iter() if cell.tag in ("td", "th")]
        row = {column: text for column, (text, end) in spanning.items() if end > index and cells}
        column = 0
        for cell in cells:
            text = render([cell])
            copy = text if len(text) <= _LONGEST_COPIED else ""
            for offset in range(_span(cell, "colspan")):
                while column in row:
                    column += 1
                row[column] = copy if offset else text
                if column >= _MOST_SPANNED:
                    break
                spanning[column] = (copy, index + _span(cell, "rowspan"))
        if any(row.values()):
            rows.append([row.get(column, "") for column in range(max(row) + 1)])
    return rows


def _span(cell: LexborNode, name: str) -> int:
    value = cell.attributes.get(name) or ""
    return max(1, int(value)) if value.isdecimal() and len(value) < 6 else 1


def _tidy(text: str) -> str:
    text = re.sub(rf"\n?[ {_BREAK}]*{_BREAK}[ {_BREAK}]*", "\n", re.sub(" +", " ", text))
    return re.sub(r"\n{3,}", "\n\n", re.sub(" ?\n ?", "\n", text)).strip()


def _render(node: LexborNode, *, plain: bool = False) -> str:
    tag = node.tag
    if tag == "-text":
        return re.sub(r"\s+", " ", node.text_content or "")
    if tag in _SILENT:
        return ""
    if tag == "br":
        return "\n"
    if not plain and (special := _render_special(node)) is not None:
        return special
    inner = ""
    for child in node.iter(include_text=True):  # a loop, since a generator would double the recursion
        inner += _render(child, plain=plain)
    if tag == "a" and not plain:
        address = (node.attributes.get("href") or "").strip()
        label = " ".join(inner.replace(_BREAK, " ").split())
        if label and label != address and re.match(r"https?:|\.{0,2}/", address) and "![" not in label:
            before, after = " " if inner.startswith(" ") else "", " " if inner.endswith(" ") else ""
            return f"{before}[{label}]({_address(address)}){after}"
    if tag in ("del", "s", "strike") and inner.strip() and not plain:
        return f"~~{inner.strip()}~~ "
    return f"{_BREAK}{inner}{_BREAK}" if tag in BLOCKS or tag in ("td", "th") else inner


def _render_special(node: LexborNode) -> str | None:
    if node.tag == "img":
        address = node.attributes.get("src") or ""
        address = "" if address.startswith("data:") else _address(address)
        return f"![{node.attributes.get('alt') or ''}]({address})"
    if node.tag in ("iframe", "video") and (address := node.attributes.get("src") or ""):
        return f"{_BREAK}{address}{_BREAK}"
    if node.tag == "pre":
        return _BREAK + node.text().strip("\n").replace(" ", _INDENT) + _BREAK
    if node.tag in ("ul", "ol"):
        return _render_list(node)
    return _render_table(node) if node.tag == "table" else None


def _address(address: str) -> str:
    return address.replace("(", "%28").replace(")", "%29").replace(" ", "%20")


def _render_list(node: LexborNode) -> str:
    number, lines = _span(node, "start"), []
    for child in node.iter(include_text=True):
        item = _tidy(_render(child)).replace("\n", f"\n{_INDENT * 2}")
        if item and child.tag == "li":
            item, number = f"{number}. {item}" if node.tag == "ol" else f"- {item}", number + 1
        if item:
            lines.append(item)
    return _BREAK + "\n".join(lines) + _BREAK


def _render_table(node: LexborNode) -> str | None:
    if node.css_first("td table") or not node.css_first("td + td, td + th, th + td, th + th"):
        return None  # it only lays the page out
    rows = [[" ".join(cell.split()).replace("|", "/") for cell in row] for row in table_rows(node)]
    lines = [f"| {' | '.join(row)} |" for row in rows]
    if len(lines) > 1:
        lines.insert(1, "|" + "---|" * len(rows[0]))
    captions = [one_line(child) for child in node.iter() if child.tag == "caption"]
    return _BREAK + "\n".join([*captions, *lines]) + _BREAK
