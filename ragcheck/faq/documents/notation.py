"""What editors and site builders write into Markdown, and no reader of the page sees."""

import re

_DIRECTIVE = (
    r"\{\{[<%].*[>%]\}\}|\{%.*%\}|\{:.*\}|<[A-Z][a-z]\w*(?: [^<>]*)?/>"
    r"|</?(?:Note|Tip|Info|Warning|Callout|aside)(?: [^<>]*)?>"
)
# One that names an address may be all that an answer says, and text between two of them is shown.
_KEPT_DIRECTIVE = re.compile(r"\b(?:src|href|title|question)=|https?:|%\}\}?+.|>\}\}.")
_CODE_OR_DIRECTIVE = re.compile(
    rf"^[ \t]*(```|~~~)(?s:.*?)(?:^[ \t]*\1|\Z)|^[ \t]*({_DIRECTIVE})[ \t]*$", re.MULTILINE
)
_CODE_OR_ESCAPE = re.compile(
    r"(```(?s:.*?)```|`[^`\n]+`|(?:\b[A-Za-z]:|%\w+%|\\)\\\S*)"  # Windows paths too
    r"|\\(?=[~\[\]()_*#>&!+=-])|(?<=\d)\\(?=\.)|(?<=\S)\\$",
    re.MULTILINE,
)


def without_directives(text: str) -> str:
    """Lines such as `{% hint %}` or `<Banner />` are emptied, except in code."""
    return _CODE_OR_DIRECTIVE.sub(
        lambda found: "" if found[2] and not _KEPT_DIRECTIVE.search(found[2]) else found[0], text
    )


def unescaped(text: str) -> str:
    """Without the backslashes that keep a sign literal or break a line."""
    return _CODE_OR_ESCAPE.sub(lambda found: found[1] or "", text) if "\\" in text else text
