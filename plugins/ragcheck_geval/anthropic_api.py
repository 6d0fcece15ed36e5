"""`judge=anthropic`."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from ragcheck_geval.answers import Completion, strict_schema
from ragcheck_geval.model_judge import ModelJudge


class AnthropicJudge(ModelJudge):
    """Asks for Anthropic's messages. They come without log-probabilities."""

    sdk = "anthropic"
    client_class = "Anthropic"
    answer_name = "message"
    optional_features: ClassVar = {"schema": ("output_config", "output format")}

    def send(
        self, system: str, user: str, schema: Mapping[str, Any], max_tokens: int, features: Sequence[str]
    ) -> Completion:
        shape = {"output_config": {"format": {"type": "json_schema", "schema": strict_schema(schema)}}}
        message = self._client.messages.create(
            model=self.model,
            system=system,
            messages=[{"role": "user", "content": user}],
            max_tokens=max_tokens,
            extra_body=shape if "schema" in features else None,  # older SDKs have no parameter for it
        )
        return Completion(
            text="".join(block.text for block in message.content if block.type == "text"),
            cut_off=message.stop_reason == "max_tokens",
            input_tokens=int(getattr(message.usage, "input_tokens", 0) or 0),
            output_tokens=int(getattr(message.usage, "output_tokens", 0) or 0),
        )
