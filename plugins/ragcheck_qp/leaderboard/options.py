"""The `leaderboard` settings. `conf/mode/shared/leaderboard.yaml` says what each means."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, field_validator

from ragcheck import InputError


def _no_truth_value(value: object) -> object:
    """Text from the environment is to fill a number, but pydantic then takes `true` for 1 as well."""
    if isinstance(value, bool):
        raise ValueError("Give a number")
    return value


def _file(value: object) -> Path:
    if not (isinstance(value, str) and value):
        raise ValueError("Give the path of a file")
    return Path(value).expanduser()


_NUMBER = BeforeValidator(_no_truth_value)


class Options(BaseModel, allow_inf_nan=False):
    """Where the leaderboard is kept and served, and how it ranks."""

    db: Annotated[Path, BeforeValidator(_file)]
    host: Annotated[str, Field(min_length=1)]
    port: Annotated[int, Field(ge=0, le=65535), _NUMBER]
    rating_weight: Annotated[float, Field(ge=0, le=1), _NUMBER]
    tiers: Mapping[str, Annotated[float, Field(ge=0), _NUMBER]]

    @field_validator("tiers", mode="before")
    @classmethod
    def _without_dropped(cls, tiers: object) -> object:
        if not isinstance(tiers, Mapping):
            raise ValueError("Give each tier's lowest QP, as in leaderboard.tiers.Epic=250")
        return {str(name): lowest for name, lowest in tiers.items() if lowest is not None}

    def tier(self, qp: float | None) -> str | None:
        reached = [name for name, lowest in self.tiers.items() if qp is not None and qp >= lowest]
        return max(reached, key=self.tiers.__getitem__, default=None)


def read_options(config: Mapping[str, Any]) -> Options:
    try:
        options = Options.model_validate(config.get("leaderboard"))
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, ("leaderboard", *fault["loc"])))
        problem = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"{key} cannot be {fault['input']!r}. {problem}.") from error
    if len(set(options.tiers.values())) < len(options.tiers):
        raise InputError("Two of leaderboard.tiers start at the same QP. Give each a limit of its own.")
    return options
