"""The most that is read. Each limit is far above real use, and listed in docs/faq.md."""

from ragcheck.core.errors import InputError

MEGABYTE = 1 << 20
MAX_BYTES = 200 * MEGABYTE  # of a file, or of the files in a folder or a zip archive
MAX_UNPACKED_BYTES = 500 * MEGABYTE  # of a workbook's XML
MAX_WORKBOOK_MEMORY = 700 * MEGABYTE
MAX_WORKBOOK_TEXT = 100_000_000  # characters
MAX_WORKBOOK_SECONDS = 120
MAX_FILES = 100_000
MAX_ROWS = 1_000_000
MAX_LINES = 3_000_000
MAX_TAGS = 2_000_000
MAX_COLUMNS = 1_000
MAX_VALUES = 10_000_000  # cells of a table, or values of a document
MAX_DEPTH = 100
MAX_HTML_DEPTH = 400
MAX_TEXT = 1_000_000  # characters of one question or answer


def past_limit(place: object, what: str, fix: str = "Split it, or remove what is not needed.") -> InputError:
    return InputError(f"{place} is past a limit: {what}. {fix}")


def check_size(place: object, size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise past_limit(place, f"it holds {size // MEGABYTE:,} MB, and the most is {limit // MEGABYTE} MB")


def check_lines(place: object, text: str) -> None:
    if text.count("\n") > MAX_LINES:
        raise past_limit(place, f"it has more than {MAX_LINES:,} lines")
