"""The `http` target: a bot behind an API. Its presets are the files in `conf/target/`."""
