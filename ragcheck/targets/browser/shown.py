"""The lines of a reply as the page's scripts hand them over."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

# A `card` can be clicked, a `fold` is in a closed accordion, and an `inset` in an open one or in a quotation.
# A `note` is the widget's own line. `staff` and `joined` are for staff.py to give.
Kind = Literal["said", "card", "fold", "inset", "reasoning", "sources", "note", "staff", "joined"]


@dataclass(frozen=True)
class Line:
    """One line, with what the page shows of its sender."""

    text: str
    kind: Kind = "said"
    bubble: int = 0
    message: int | None = None  # which may hold painted boxes, each a `bubble`
    box: str = ""  # the kind of element that holds it in its message
    alert: str = ""  # "error", "warning", or "alert" by its role alone
    name: str = ""
    name_font: str = ""
    avatar: str = ""
    is_new_name: bool = False  # the greeting had another
    roles: frozenset[str] = frozenset()  # of "bot", "person" and "agent", by the names of its elements
    is_system: bool = False  # drawn as a notice, and not as a message

    @property
    def is_told(self) -> bool:
        return self.kind in ("said", "card", "fold", "inset")


def lines_of(view: Mapping[str, Any]) -> list[Line]:
    return [
        Line(
            line["text"],
            "staff" if line.get("isStaff") and line["kind"] != "note" else line["kind"],
            bubble,
            line.get("message"),
            line.get("box", ""),
            line.get("alert", ""),
            line.get("name", ""),
            line.get("nameFont", ""),
            line.get("avatar", ""),
            line.get("isNewName", False),
            frozenset(line.get("roles", ())),
            line.get("isSystem", False) or line["kind"] == "note",
        )
        for bubble, lines in enumerate(view["bubbles"])
        for line in lines
    ]
