"""Characters that no file or model should be given."""

import re

# Lone surrogates have no UTF-8 form, and the rest are not allowed in XML or in a workbook.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    """`text` with U+FFFD for each character that some output format cannot hold."""
    return _UNWRITABLE.sub("\ufffd", text)
