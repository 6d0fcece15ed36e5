"""`judge=openai`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from ragcheck_geval.answers import Completion, scale_of, strict_schema
from ragcheck_geval.model_judge import ModelJudge
from ragcheck_geval.weighting import Token

_ALTERNATIVES = 10


@dataclass(kw_only=True, eq=False)
class OpenAIJudge(ModelJudge):
    """Asks for OpenAI's chat completions, which Ollama, vLLM and llama.cpp speak too."""

    logprobs: bool

    sdk = "openai"
    client_class = "OpenAI"
    answer_name = "chat completion"
    optional_features: ClassVar = {
        "logprobs": ("logprobs",),
        "temperature": ("temperature",),
        "max_tokens": ("max_completion_tokens",),
        "json_schema": ("response_format", "json_schema"),
        "json_object": ("response_format", "json_object"),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        self.identity += f" logprobs={self.logprobs}"
        if not self.logprobs:
            self._refused.add("logprobs")
        if self.base_url is None:
            self._refused.add("max_tokens")  # OpenAI has renamed it; local servers may know only this name

    def send(
        self, system: str, user: str, schema: Mapping[str, Any], max_tokens: int, features: Sequence[str]
    ) -> Completion:
        response = self._client.chat.completions.create(
            model=self.model,
            messages=[{"role": "system", "content": system}, {"role": "user", "content": user}],
            **_parameters(features, schema, max_tokens),
        )
        choice = response.choices[0]
        return Completion(
            text=str(choice.message.content or choice.message.refusal or ""),
            cut_off=choice.finish_reason == "length",
            tokens=_tokens(choice.logprobs),
            input_tokens=int(getattr(response.usage, "prompt_tokens", 0) or 0),
            output_tokens=int(getattr(response.usage, "completion_tokens", 0) or 0),
        )


def _parameters(features: Sequence[str], schema: Mapping[str, Any], max_tokens: int) -> dict[str, Any]:
    limit = "max_tokens" if "max_tokens" in features else "max_completion_tokens"
    parameters: dict[str, Any] = {limit: max_tokens}
    if "temperature" in features:
        parameters["temperature"] = 0
    # They only weight a score, and make a long answer many times as large.
    if "logprobs" in features and any(map(scale_of, schema.get("properties", {}).values())):
        parameters |= {"logprobs": True, "top_logprobs": _ALTERNATIVES}
    if "json_schema" in features:
        shape = {"name": "judgement", "strict": True, "schema": strict_schema(schema)}
        parameters["response_format"] = {"type": "json_schema", "json_schema": shape}
    elif "json_object" in features:
        parameters["response_format"] = {"type": "json_object"}
    return parameters


def _tokens(logprobs: Any) -> list[Token]:
    try:
        return [
            Token(
                bytes(token.bytes) if token.bytes else token.token.encode("utf-8", "replace"),
                _logprob(token),
                [(str(other.token), _logprob(other)) for other in token.top_logprobs or ()],
            )
            for token in logprobs.content
        ]
    except (AttributeError, TypeError, ValueError):
        return []  # the answer is still good without them


def _logprob(token: Any) -> float:
    # JSON has no minus infinity, so some servers send null for an impossible token.
    return float("-inf" if token.logprob is None else token.logprob)
