"""Registers the built-in modes."""

from ragcheck.core.hookspecs import Register, hookimpl


@hookimpl
def ragcheck_register_modes(register: Register) -> None:
    # Rescoring is a run whose replies are already stored.
    for name in ("run", "rescore"):
        register(name, "ragcheck.modes.run:run")
    for name in ("generate", "check", "compare", "trend", "calibrate", "inspect", "doctor", "plugins"):
        register(name, f"ragcheck.modes.{name}:{name}")
