"""Fills in the `http` target's request. A placeholder's value is data: it is never read as a template."""

import json
import os
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

import httpx

from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.messages import message
from ragcheck.core.secrets import environment_secrets, hide_secrets, is_secret_name, redacted
from ragcheck.core.urls import with_scheme

PLACEHOLDERS = (
    *("question", "messages", "turns", "ui_messages"),
    *("chat", "session", "session_or_chat", "model", "system"),
)

_PLACEHOLDER = re.compile(r"\{\{\s*([\w.]+(?:\|\w+)*)(\??)\s*\}\}")
_QUESTION = {"question", "messages", "turns", "ui_messages"}  # the placeholders that hold it
_VARIABLE = "env."
_TOKEN = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
_ORIGIN = re.compile(r"\w+://[^/?#]*")


class RequestTemplate:
    """A request whose URL, headers, body and form hold placeholders."""

    def __init__(
        self,
        method: str,
        url: str,
        path: str,
        headers: Any,
        body: Any,
        form: Any,
        query: Any = None,
        routes: Sequence[tuple[re.Pattern[str], str]] = (),
    ) -> None:
        if not _TOKEN.fullmatch(method):
            raise InputError(f"target.method is not an HTTP method: '{method}'. Write POST or GET.")
        self._method = method.upper()
        self._url = _joined(url if _PLACEHOLDER.match(url) else with_scheme(url), path)
        self._routes = () if path else routes
        self._query = _mapping(query, "target.query")
        self._headers = _mapping(headers, "target.headers")
        self._form = _mapping(form, "target.form")
        self._body = _parsed(body, "target.body")
        if self._form and self._body is not None:
            raise InputError("Set target.body or target.form, not both.")
        parts = [self._url, self._query, self._headers, self._form, self._body]
        self._texts = [text for _, text in _leaves(parts)]
        self._names = [name for text in self._texts for name, _ in _PLACEHOLDER.findall(text)]
        has_content = self._body is not None or self._form
        if _QUESTION.isdisjoint(self._names) and not has_content and self._method != "GET":
            self._body = {"message": "{{question}}"}
            self._names.append("question")
        self._check()

    @property
    def shown_url(self) -> str:
        """Where requests go, without secrets."""
        origin = _ORIGIN.match(self._url)
        if origin and "{{" not in origin[0]:
            return redacted(origin[0] + hide_secrets(self._url[origin.end() :], self._from_environment()))
        url = self._filled_url(dict.fromkeys(PLACEHOLDERS, ""))
        return f"{url.scheme}://{url.netloc.decode()}"

    def build(self, client: httpx.AsyncClient, values: Mapping[str, Any]) -> httpx.Request:
        """A header, or a key of the body, is left out if its placeholder has no value."""
        headers = httpx.Headers(encoding="utf-8")
        content = None
        if self._body is not None:
            headers["Content-Type"] = "application/json"
            text = json.dumps(_filled(self._body, values), ensure_ascii=False)
            content = text.encode(errors="backslashreplace")  # in JSON, that is a lone surrogate's escape
        for name, template in self._headers.items():
            if _has_values(template, values):
                headers[name] = _header(name, template, values)
        form = _fields(self._form, values)
        url = self._routed(self._filled_url(values))
        for name, value in _fields(self._query, values).items():
            if name not in url.params:
                url = url.copy_add_param(name, value)
        return client.build_request(self._method, url, headers=headers, content=content, data=form or None)

    def secrets(self) -> set[str]:
        """What no error may show: each variable that is used, and whatever is sent under a secret's name."""
        secrets = self._from_environment()
        pairs = list(_leaves([self._query, self._headers, self._form, self._body]))
        pairs += re.findall(r"[?&]([^=&]+)=([^&#]*)", self._url)
        pairs += [("password", login) for login in re.findall(r"://[^/?#:]*:([^/?#]*)@", self._url)]
        for name, text in pairs:
            if is_secret_name(name) and "{{" not in text:
                secrets.update(text.split()[-1:])
        return secrets

    def _from_environment(self) -> set[str]:
        """The values of `{{env.NAME}}`, and those that config had already filled in for `${oc.env:NAME}`."""
        values = environment_secrets(whatever_the_name=True)
        named = {_variable(name) for name in self._names if name.startswith(_VARIABLE)}
        return named | {value for value in values if any(value in text for text in self._texts)}

    def _check(self) -> None:
        for name in self._names:
            if name not in PLACEHOLDERS and not name.startswith(_VARIABLE):
                raise InputError(
                    f"The request has an unknown placeholder '{name}'.{suggestion(name, PLACEHOLDERS)} "
                    f"Choose from: {', '.join(PLACEHOLDERS)}, env.NAME."
                )
        if _QUESTION.isdisjoint(self._names):
            raise InputError("The request holds no question. Put {{question}} in its URL, body or form.")
        origin = _ORIGIN.match(self._url)
        names = [name for name, _ in _PLACEHOLDER.findall(origin[0] if origin else self._url.split("/")[0])]
        if not all(name.startswith(_VARIABLE) for name in names):
            raise InputError("In the URL's host, only {{env.NAME}} can stand. Move the rest to its path.")
        for name in self._headers:
            if not _TOKEN.fullmatch(name):
                raise InputError(f"target.headers: '{name}' is not a header's name.")

    def _filled_url(self, values: Mapping[str, Any]) -> httpx.URL:
        base = _PLACEHOLDER.match(self._url)  # a variable may hold the start of the address
        start = _substituted(base[0], values) if base else ""
        rest = _substituted(self._url[base.end() if base else 0 :], values, quoted=self._names)
        try:
            return httpx.URL(with_scheme(start + rest))
        except InputError:
            raise InputError(message("request.bad_url", url=redacted(self._url))) from None

    def _routed(self, url: httpx.URL) -> httpx.URL:
        """The endpoint, from whichever of a service's addresses the user gave."""
        path, mark, query = url.raw_path.decode().partition("?")
        for pattern, endpoint in self._routes:
            if found := pattern.fullmatch(path.rstrip("/")):
                try:
                    return url.copy_with(raw_path=(found.expand(endpoint) + mark + query).encode())
                except (re.error, IndexError) as error:
                    raise InputError(f"target.routes: '{endpoint}' cannot be filled in: {error}") from None
        return url


def _fields(templates: Mapping[str, str], values: Mapping[str, Any]) -> dict[str, str]:
    return {
        name: _substituted(template, values).encode(errors="replace").decode()
        for name, template in templates.items()
        if _has_values(template, values)
    }


def _joined(url: str, path: str) -> str:
    address, mark, query = url.partition("?")
    path = path.strip("/")
    if not path or address.rstrip("/").endswith(f"/{path}"):
        return url
    return f"{address.rstrip('/')}/{path}{mark}{query}"


def _parsed(value: Any, option: str) -> Any:
    """On the command line, a template is typed as JSON."""
    if not isinstance(value, str):
        return value
    # A placeholder may stand bare, as in {"messages": {{messages}}}.
    quoted = re.sub(
        rf'"(?:[^"\\]|\\.)*"|({_PLACEHOLDER.pattern})', lambda m: json.dumps(m[1]) if m[1] else m[0], value
    )
    try:
        return json.loads(quoted)
    except ValueError as error:
        raise InputError(f'{option} is not JSON: {error}. Write it like \'{{"name": "value"}}\'.') from None


def _mapping(value: Any, option: str) -> dict[str, str]:
    parsed = _parsed(value, option) or {}
    if not isinstance(parsed, Mapping) or any(isinstance(item, Mapping | list) for item in parsed.values()):
        raise InputError(f"{option} must map names to text. In YAML, put a placeholder in quotes.")
    return {str(name): _as_text(item) for name, item in parsed.items() if item is not None}


def _leaves(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, Mapping):
        for name, item in value.items():
            yield from _leaves(item, str(name))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _leaves(item, key)


def _variable(name: str) -> str:
    """Of `env.A|B`, the first that is set."""
    values = (os.environ.get(one, "").strip() for one in name.removeprefix(_VARIABLE).split("|"))
    return next(filter(None, values), "")


def _value(match: re.Match[str], values: Mapping[str, Any]) -> Any:
    name, optional = match.groups()
    if not name.startswith(_VARIABLE):
        return values[name]
    if not _variable(name) and not optional:
        raise InputError(message("request.no_variable", name=name.removeprefix(_VARIABLE)))
    return _variable(name) or None


def _has_values(template: str, values: Mapping[str, Any]) -> bool:
    return all(_value(match, values) is not None for match in _PLACEHOLDER.finditer(template))


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def _substituted(template: str, values: Mapping[str, Any], quoted: Container[str] = ()) -> str:
    """The placeholders named in `quoted` are percent-encoded."""

    def text_for(match: re.Match[str]) -> str:
        text = _as_text(_value(match, values))
        return _quoted(text) if match[1] in quoted else text

    return _PLACEHOLDER.sub(text_for, template)


def _filled(template: Any, values: Mapping[str, Any]) -> Any:
    if isinstance(template, str):
        if alone := _PLACEHOLDER.fullmatch(template):
            return _value(alone, values)
        return _substituted(template, values)
    if isinstance(template, Mapping):
        filled = {key: _filled(item, values) for key, item in template.items()}
        return {key: item for key, item in filled.items() if item is not None or template[key] is None}
    return [_filled(item, values) for item in template] if isinstance(template, list | tuple) else template


def _quoted(text: str) -> str:
    # Left as they are, "." and ".." would be steps of the path.
    return quote(text, safe="", errors="replace") if text.strip(".") else "%2E" * len(text)


def _header(header: str, template: str, values: Mapping[str, Any]) -> str:
    text = _substituted(template, values, quoted=_QUESTION).strip()
    if re.search(r"[\x00-\x08\x0a-\x1f\x7f\ud800-\udfff]", text):
        raise InputError(message("request.bad_header", name=header))
    return text
