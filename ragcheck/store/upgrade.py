"""Fills in what the first release's results left implicit: rulings, parts, the pass rate, messages' keys."""

import re
from typing import Any

from ragcheck.core.messages import catalogue, message
from ragcheck.store.records import to_record


def upgrade_results(data: dict[str, Any]) -> None:
    counts = data["summary"]["counts"]
    if scored := counts["PASS"] + counts["PARTIAL"] + counts["FAIL"]:
        data["summary"].setdefault("pass_rate", counts["PASS"] / scored)
    for result in data["results"]:
        result.setdefault("parts", {"answer": result["answer"]})
        asked = result["scores"].get("followup")
        if asked and "ruling" not in asked:
            criteria = result["criteria"]
            should_ask = criteria.get("follow_up_info", {}).get("should_ask") and not criteria.get("turns")
            if should_ask and asked["value"] == 1:
                asked |= to_record({"ruling": "pass", "reason": message("reason.asked")})
    if (comparison := data["comparison"]) and "messages" not in comparison:
        comparison["messages"] = {"warnings": [_keys(text, "warning.") for text in comparison["warnings"]]}
    for gate in data["gates"]:
        if "messages" not in gate:
            gate["messages"] = {"detail": _keys(gate["detail"], "gate.")}


def _keys(english: str, section: str) -> dict[str, Any] | None:
    for key, template in catalogue("en").items():
        if key.startswith(section) and isinstance(template, str):  # that release's had no plural
            pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*)", re.escape(template))
            if match := re.fullmatch(pattern, english):
                return {"key": key, "values": match.groupdict()}
    return None
