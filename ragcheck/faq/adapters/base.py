"""What the built-in adapters share."""

from ragcheck.faq.adapter import Adapter
from ragcheck.faq.options import ReadOptions


class BuiltInAdapter(ReadOptions, Adapter):
    """Its options in config are the fields of `ReadOptions`."""
