"""What the built-in adapters share."""

from typing import Any, ClassVar

from ragcheck.faq.adapter import Adapter
from ragcheck.faq.options import ReadOptions
from ragcheck.files.source import Source

# How well a source fits. Of two adapters that can read it, the more particular one wins.
FITS_TEXT, FITS_FOLDER, FITS_KIND, FITS_PRODUCT, FITS_OWN_FORMAT = 0.3, 0.4, 0.5, 0.8, 0.9


class BuiltInAdapter(ReadOptions, Adapter):
    """Its options in config are the fields of `ReadOptions`."""

    kind: ClassVar[str] = ""  # the `Source.kind` that it reads, unless it looks closer
    fit: ClassVar[float] = FITS_KIND

    def detect(self, source: Source) -> float:
        return self.fit if self.recognises(source) else 0

    def recognises(self, source: Source) -> bool:
        return source.kind == self.kind


def objects_in(parent: Any, key: str) -> list[dict[str, Any]]:
    """The objects in the list `parent[key]`; none if there is no such list."""
    items = parent.get(key) if isinstance(parent, dict) else None
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
