"""LiteLLM's proxy, which offers the scripted model as Anthropic's Messages and as OpenAI's Responses."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.servers.scenarios import BASICS, KEY, KEYS, MIDWAY, REASONING, TOKEN_LIMIT, Endpoint
from benchmarks.servers.software import Software, free_port

# Without these it downloads tables as it starts.
ENV = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True"}


@contextmanager
def serve(software: Software, home: Path, model: str) -> Iterator[list[Endpoint]]:
    # For this provider LiteLLM translates both formats to chat completions.
    upstream = {"model": "deepinfra/scripted", "api_base": model, "api_key": "unused"}
    config = {
        "model_list": [{"model_name": "scripted", "litellm_params": upstream}],
        "litellm_settings": {"telemetry": False, "drop_params": True},
        "router_settings": {"num_retries": 0, "disable_cooldowns": True},
        "general_settings": {"master_key": f"sk-{KEY}"},
    }
    (home / "config.yaml").write_text(json.dumps(config))
    url = f"http://127.0.0.1:{(port := free_port())}"
    command = "litellm", "--config", "config.yaml", "--host", "127.0.0.1", "--port", port
    scenarios = *BASICS, REASONING, TOKEN_LIMIT, *KEYS
    with software.running(*command, home=home, env=ENV, ready=f"{url}/health/liveliness"):
        yield [
            Endpoint(name, target, f"{url}/v1", shown, ("target.model=scripted", *more), key=f"sk-{KEY}")
            for target in ("anthropic", "openai_responses", "openai")
            for name, shown, more in (
                (f"{target}, streamed", (*scenarios, *MIDWAY), ()),
                (target, scenarios, ("target.body.stream=false",)),
            )
        ]
