"""A model's API, through its maker's SDK. OpenAI's SDK and Anthropic's raise errors of the same names."""

import importlib
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from pydantic import Field, HttpUrl, TypeAdapter, ValidationError

from ragcheck import InputError, StopRun, hide_secrets, message, missing_extra
from ragcheck_geval.answers import Completion

_NO_KEY = "no-key"  # the SDKs insist on one, and local servers ignore it
_SHORTEST_KEY = 8  # a dummy key such as "x" is no secret, and hiding it would garble the text
_HOPELESS = {
    401: "judge.check_key",
    402: "judge.check_billing",
    403: "judge.check_access",
    404: "judge.check_model",
}
_OUT_OF_CREDIT = ("insufficient_quota", "credit balance")


@dataclass
class RequestFailed(Exception):
    """`status` is None if no usable HTTP answer came."""

    reason: str
    status: int | None = None
    retry_after: str = ""

    @property
    def may_pass(self) -> bool:
        return self.status is None or self.status in (408, 409, 429) or self.status >= 500


@dataclass(kw_only=True, eq=False)
class Provider(ABC):
    """One model on one server. The fields are options, which `conf/judge/` explains."""

    model: str
    base_url: str | None
    api_key_env: str
    timeout: Annotated[float, Field(ge=0.01, le=3600)]

    sdk: ClassVar[str]  # the name of the package, of its extra and of the judge
    client_class: ClassVar[str]
    answer_name: ClassVar[str]  # what the API calls its answer
    # Models and servers differ in what they accept, and name what they refuse. These words give it away.
    optional_features: ClassVar[Mapping[str, Sequence[str]]]

    def __post_init__(self) -> None:
        self.base_url = self.base_url or os.environ.get(f"{self.sdk.upper()}_BASE_URL") or None
        self._key = os.environ.get(self.api_key_env, "").strip() or _NO_KEY
        self._check()
        try:
            self._sdk = importlib.import_module(self.sdk)
        except ImportError as error:
            raise missing_extra(f"judge={self.sdk}", self.sdk) from error
        # The SDKs' own retries know no `max_wait`, repeat a spent quota, and cannot be cancelled.
        self._client = getattr(self._sdk, self.client_class)(
            api_key=self._key, base_url=self.base_url, timeout=self.timeout, max_retries=0
        )
        self._refused: set[str] = set()
        self.identity = f"{self.sdk} {self._client.base_url} {self.model}"  # part of the cache's keys

    @abstractmethod
    def send(
        self, system: str, user: str, schema: Mapping[str, Any], max_tokens: int, features: Sequence[str]
    ) -> Completion:
        """One call of the SDK, which uses only these of the optional features."""

    def complete(self, system: str, user: str, schema: Mapping[str, Any], max_tokens: int) -> Completion:
        """One answer. Raises `RequestFailed`, or `StopRun` if every request would fail."""
        while True:
            features = [name for name in self.optional_features if name not in self._refused]
            try:
                completion = self.send(system, user, schema, max_tokens, features)
                return replace(completion, text=self._without_key(completion.text))
            except self._sdk.APIStatusError as error:
                words = self.optional_features
                blamed = [name for name in features if any(word in error.message for word in words[name])]
                if error.status_code not in (400, 403, 422) or not blamed:
                    retry_after = error.response.headers.get("retry-after", "")
                    raise self._failure(error.message, error.status_code, retry_after) from None
                self._refused.add(blamed[0])
            except self._sdk.APIError as error:
                raise self._failure(f"{error.message} ({self._client.base_url})") from None
            except (AttributeError, LookupError, TypeError, ValueError):
                reason = message("judge.other_format", url=self._client.base_url, kind=self.answer_name)
                raise RequestFailed(self._without_key(reason)) from None

    def _failure(self, text: str, status: int | None = None, retry_after: str = "") -> Exception:
        reason = self._without_key(text)[:500]
        if any(sign in reason for sign in _OUT_OF_CREDIT):
            return StopRun(message("judge.no_credit", reason=reason))
        if status in _HOPELESS:
            return StopRun(message("judge.refused", advice=message(_HOPELESS[status]), reason=reason))
        return RequestFailed(reason, status, retry_after)

    def _without_key(self, text: str) -> str:
        return hide_secrets(text, [self._key]) if len(self._key) >= _SHORTEST_KEY else text

    def _check(self) -> None:
        if not self.model.strip():
            raise InputError("Set judge.model to the name of a model.")
        if self.base_url and not _is_plain_address(self.base_url):
            raise InputError(
                "judge.base_url must be an address such as http://localhost:11434/v1, with no login "
                f"or query. A key goes in {self.api_key_env}."
            )
        if not self.base_url and self._key == _NO_KEY:
            raise InputError(
                f"The judge needs a key: set {self.api_key_env}. For a local server, set judge.base_url."
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{self.api_key_env} holds characters that no key has. Copy the key again.")


def _is_plain_address(address: str) -> bool:
    try:
        url = TypeAdapter(HttpUrl).validate_python(address, strict=True)
    except ValidationError:
        return False
    return url.port != 0 and not (url.username or url.password or url.query)
