"""The config that a command prints or saves."""

import yaml

GLOBAL = "# @package _global_\n"


def printed(project, *arguments):
    finished = project.cli(*arguments)
    assert finished.status == 0, finished.text
    assert "Warning" not in finished.text
    return yaml.safe_load(finished.text)


def config(project, *arguments):
    return printed(project, *arguments, "--cfg")


def saved(project, folder):
    return yaml.safe_load((project.folder / folder / "config.yaml").read_text("utf-8"))["config"]
