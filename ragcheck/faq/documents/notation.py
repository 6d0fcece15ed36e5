"""Markdown's code, and what editors and site builders write that no reader of the page sees."""

import re
from collections.abc import Sequence

_DIRECTIVE = re.compile(
    r"\{\{[<%].*[>%]\}\}|\{%.*%\}|\{:.*\}|<[A-Z][a-z]\w*(?: [^<>]*)?/>"
    r"|</?(?:Note|Tip|Info|Warning|Callout|aside)(?: [^<>]*)?>"
)
# One that names an address may be all that an answer says, and text between two of them is shown.
_KEPT_DIRECTIVE = re.compile(r"\b(?:src|href|title|question)=|https?:|%\}\}?+.|>\}\}.")
_FENCE_AND_TEXT = re.compile(r"^(`{3,}+|~{3,}+)[^`]*$")
_CODE_OR_ESCAPE = re.compile(
    r"(```(?s:.*?)```|`[^`\n]+`|(?:\b[A-Za-z]:|%\w+%|\\)\\\S*)"  # Windows paths too
    r"|\\(?=[~\[\]()_*#>&!+=-])|(?<=\d)\\(?=\.)|(?<=\S)\\$",
    re.MULTILINE,
)


def code_lines(lines: Sequence[str]) -> set[int]:
    """The indexes of the lines in fenced code, the fences among them."""
    if not any("```" in line or "~~~" in line for line in lines):
        return set()
    from markdown_it import MarkdownIt  # slow to import, and most FAQs hold no code

    parser = MarkdownIt("zero").enable("fence").disable(["normalize", "inline"])
    # People indent fences carelessly, and write on after a closing one, which would hide all later questions.
    tokens = parser.parse("\n".join(_FENCE_AND_TEXT.sub(r"\1", line.strip()) for line in lines))
    return {index for token in tokens if token.type == "fence" and token.map for index in range(*token.map)}


def without_directives(text: str) -> str:
    """Lines such as `{% hint %}` or `<Banner />` are emptied, except in code."""
    lines = text.split("\n")
    found = {index for index, line in enumerate(lines) if _is_directive(line.strip())}
    hidden = found - code_lines(lines) if found else found
    return "\n".join("" if index in hidden else line for index, line in enumerate(lines))


def _is_directive(line: str) -> bool:
    return bool(_DIRECTIVE.fullmatch(line)) and not _KEPT_DIRECTIVE.search(line)


def unescaped(text: str) -> str:
    """Without the backslashes that keep a sign literal or break a line."""
    return _CODE_OR_ESCAPE.sub(lambda found: found[1] or "", text) if "\\" in text else text
