"""The exported names may gain parameters, members and company, and lose none. Never record them again."""

import importlib
from pathlib import Path

import pytest

import ragcheck
from ragcheck_qp import quality_power
from tests.released.support import HERE, losses, read_json, write
from tests.released.surface import describe

SURFACE = read_json(HERE / "surface.json")


def required(description):
    parameters = description.get("parameters", {})
    return {name for name, p in parameters.items() if "default" not in p and not p["kind"].startswith("VAR")}


@pytest.mark.parametrize("package", ["ragcheck", "ragcheck_agent", "ragcheck_geval", "ragcheck_qp"])
def test_a_package_exports_what_it_did(package):
    exported = getattr(importlib.import_module(package), "__all__", ())

    assert {name for name in SURFACE if name.startswith(f"{package}.")} <= {
        f"{package}.{name}" for name in exported
    }


@pytest.mark.parametrize("name", SURFACE)
def test_an_exported_name_is_used_as_it_was(name):
    package, attribute = name.split(".")
    released, now = SURFACE[name], describe(getattr(importlib.import_module(package), attribute))

    assert set(now.pop("abstract", ())) <= set(released.get("abstract", ()))
    assert not losses({key: value for key, value in released.items() if key != "abstract"}, now, name)
    assert required(now) <= required(released)
    for member, description in released.get("members", {}).items():
        assert required(now["members"][member]) <= required(description), member
    members = list(released.get("enum", ()))
    assert [member for member in now.get("enum", ()) if member in members] == members


def test_files_are_written_and_read():
    assert ragcheck.write_text(Path("note.txt"), "가").read_text("utf-8") == "가"
    assert ragcheck.write_bytes(Path("note.bin"), b"\0").read_bytes() == b"\0"
    ragcheck.write_json(Path("faq.json"), {"faq_by_topic": {"TS_LOGIN": [{"q": "왜요?", "a": "그냥요."}]}})

    assert "왜요?" in Path("faq.json").read_text("utf-8")
    (entry,) = ragcheck.read_faq("faq.json").entries
    assert (entry.question, entry.answer, entry.topic) == ("왜요?", "그냥요.", "TS_LOGIN")


def test_a_source_decodes_its_file():
    write("marked.txt", "\ufeff안녕")

    source = ragcheck.Source(Path("marked.txt"))

    assert (source.text, source.content) == ("안녕", "\ufeff안녕".encode())


def test_a_context_needs_no_arguments():
    context = ragcheck.Context()
    case = ragcheck.Case("one", "Is it free?", "It is free.")

    assert context.build("scorer", "exact").score(case, "It is free.").value == 1
    assert context.settings.thresholds.passing == 0.85


def test_the_small_functions():
    vectors = ragcheck.embed(["A refund takes a week.", "환불은 일주일 걸립니다."])

    assert (vectors.shape, vectors.dtype) == ((2, 1024), "float32")
    assert (vectors**2).sum(axis=1) == pytest.approx([1, 1], abs=1e-5)
    assert ragcheck.is_loopback("http://127.0.0.1:8765/")
    assert not ragcheck.is_loopback("https://example.com/")
    assert (ragcheck.sample_folder("kamoa") / "faq.json").is_file()
    assert ragcheck.sample_folder("nobody") is None
    assert isinstance(ragcheck.missing_extra("mode=serve", "serve"), ragcheck.InputError)
    assert quality_power(160, 74) == pytest.approx(198.4)
