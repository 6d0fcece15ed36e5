"""JSON and YAML, and the exports of help centres."""

from dataclasses import replace
from typing import Any

from ragcheck.core.errors import InputError
from ragcheck.core.messages import message
from ragcheck.core.model import Faq
from ragcheck.faq.adapters.base import FITS_OWN_FORMAT, FITS_PRODUCT, BuiltInAdapter, objects_in
from ragcheck.faq.parts import with_notes
from ragcheck.faq.tables.trees import read_tree
from ragcheck.files.documents import parse_json, parse_yaml
from ragcheck.files.schemas import validate
from ragcheck.files.source import Source


class Json(BuiltInAdapter):
    """JSON or JSON Lines, with the entries nested anywhere."""

    kind = "json"

    def read(self, source: Source) -> Faq:
        parse = parse_json if self.kind == "json" else parse_yaml
        document = source.document if source.kind == self.kind else parse(source.text, source.path)
        return read_tree(document, source.path, self)


class Yaml(Json):
    """YAML, with the entries nested anywhere."""

    kind = "yaml"


class FaqPairs(BuiltInAdapter):
    """ragcheck's own format: a list of entries under `faq_pairs`."""

    key, fit = "faq_pairs", FITS_OWN_FORMAT

    def recognises(self, source: Source) -> bool:
        return isinstance(source.document, dict) and bool(source.document.get(self.key))

    def read(self, source: Source) -> Faq:
        document = source.document
        if isinstance(document, list):
            document = {self.key: document}
        if not isinstance(document, dict) or self.key not in document:
            raise InputError(
                f"{source.path} has no '{self.key}'. Leave out adapter= to have its format detected."
            )
        validate({self.key: document[self.key]}, "faq", str(source.path))
        keys_are_topics = self.key == "faq_by_topic" and isinstance(document[self.key], dict)
        options = replace(self, topic="none") if keys_are_topics and not self.topic else self
        faq = read_tree({self.key: document[self.key]}, source.path, options)
        unread = [key for key in ("faq_pairs", "faq_by_topic") if key != self.key and document.get(key)]
        return with_notes(faq, *(message("read.other_list", list=key) for key in unread))


class FaqByTopic(FaqPairs):
    """ragcheck's own format: the entries of each topic, under `faq_by_topic`."""

    key = "faq_by_topic"


class Zendesk(BuiltInAdapter):
    """The Help Center API's `articles`, with `sections` if they were side-loaded."""

    fit = FITS_PRODUCT

    def recognises(self, source: Source) -> bool:
        return any("section_id" in item or "draft" in item for item in _articles(source, "articles"))

    def read(self, source: Source) -> Faq:
        sections = {str(item.get("id")): item.get("name") for item in _objects(source, "sections")}
        articles = [
            {"section": sections.get(str(item.get("section_id"))), **item}
            for item in _articles(source, "articles")
        ]
        return _with_paging_note(read_tree({"articles": articles}, source.path, self), source)


class Intercom(BuiltInAdapter):
    """The Articles API's `data`."""

    fit = FITS_PRODUCT

    def recognises(self, source: Source) -> bool:
        return any("state" in item and "title" in item for item in _articles(source, "data"))

    def read(self, source: Source) -> Faq:
        # An article's description is a teaser, which must not stand in for a missing body.
        articles = [
            {key: value for key, value in item.items() if key not in ("description", "translated_content")}
            for item in _articles(source, "data")
        ]
        return _with_paging_note(read_tree({"data": articles}, source.path, self), source)


def _pages(source: Source) -> list[dict[str, Any]]:
    pages = source.document if isinstance(source.document, list) else [source.document]
    return [page for page in pages if isinstance(page, dict)]


def _objects(source: Source, key: str) -> list[dict[str, Any]]:
    return [item for page in _pages(source) for item in objects_in(page, key)]


def _articles(source: Source, key: str) -> list[dict[str, Any]]:
    items = _objects(source, key)
    return items if any("body" in item and "title" in item for item in items) else []


def _with_paging_note(faq: Faq, source: Source) -> Faq:
    last = _pages(source)[-1]
    paging = last.get("pages") if isinstance(last.get("pages"), dict) else last.get("meta")
    if last.get("next_page") or (isinstance(paging, dict) and (paging.get("next") or paging.get("has_more"))):
        return with_notes(faq, message("read.further_page"))
    return faq
