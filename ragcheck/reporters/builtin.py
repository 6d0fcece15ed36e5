"""Registers the built-in reporters."""

from ragcheck.core.hookspecs import Register, hookimpl


@hookimpl
def ragcheck_register_reporters(register: Register) -> None:
    register("html", "ragcheck.reporters.report:HtmlReporter")
    register("junit", "ragcheck.reporters.junit:JunitReporter")
    register("csv", "ragcheck.reporters.spreadsheet:CsvReporter")
    register("markdown", "ragcheck.reporters.markdown:MarkdownReporter")
