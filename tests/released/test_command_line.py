"""The documented flags and forms of override, by the settings that a plugin is given for them."""

from pathlib import Path

import pytest
import yaml

import ragcheck
from tests.released import shop_bot
from tests.released.support import REPORT, RESULTS, command, contents, losses, read_json, write
from tests.released.surface import plain

SHOP = ("company=moon", *shop_bot.SETTINGS)
SECRET = "made-up-secret"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            ["select.topics=a,b", "select.ids=1,2", "select.frequency=[high,low]"],
            {"select": {"topics": ["a", "b"], "ids": ["1", "2"], "frequency": ["high", "low"]}},
        ),
        (
            ["company=크몽", "select.topics=[배송,환불 문의]", "gate.topics.배송=0.9"],
            {
                "company": "크몽",
                "select": {"topics": ["배송", "환불 문의"]},
                "gate": {"topics": {"배송": 0.9}},
            },
        ),
        (
            ["company=123", "url=https://example.com/help?a=1&b=2,3#chat"],
            {"company": "123", "url": "https://example.com/help?a=1&b=2,3#chat", "target": {"name": "web"}},
        ),
        (
            ["company=007", "url='https://example.com/?a=1,2'", "select.topics=TS_*"],
            {"company": "007", "url": "https://example.com/?a=1,2", "select": {"topics": ["TS_*"]}},
        ),
        (
            ["count=1", "count=2", "+tags.team=support", "++timeout=5"],
            {"count": 2, "config": {"tags": {"team": "support"}}, "timeout": 5},
        ),
        (
            ["example.channel.io", "acme", "10"],
            {"url": "https://example.channel.io", "company": "acme", "count": 10},
        ),
        (["replies=replies.jsonl"], {"target": {"name": "recorded"}}),
        (["company=kamoa"], {"target": {"name": "demo"}}),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_forms_of_override(context_of, arguments, expected):
    assert not losses(expected, plain(context_of(*arguments).settings))


@pytest.mark.parametrize(
    ("typed_url", "url", "questions"),
    [
        ("localhost:8765", "http://localhost:8765", "q.json"),
        ("example.com/도움말", "https://example.com/도움말", "./내 파일 (1)"),
    ],
)
def test_a_url_and_a_question_file_by_position(context_of, typed_url, url, questions):
    settings = context_of(typed_url, questions).settings

    assert (settings.url, settings.questions) == (url, Path(questions).absolute())


def test_selectors_need_no_quotes(context_of):
    selectors = {
        "launcher": "#chat",
        "input": "[data-id=x]",
        "message": 'div.a > b[role="log"], p',
        "new_chat": "text=문의하기",
    }

    context = context_of("url=example.com", *(f"target.selectors.{k}={v}" for k, v in selectors.items()))

    assert not losses(selectors, plain(context.settings.target.options["selectors"]))


def test_the_options_of_an_api(context_of):
    settings = context_of(
        "target=http",
        'target.body={"text": "{{question}}", "top": 3}',
        "target.headers.Authorization=Bearer {{env.MY_KEY}}",
        "target.reply=data.messages[0].text",
        "target.system=You answer for Acme, briefly.",
    ).settings

    assert not losses(
        {
            "headers": {"Authorization": "Bearer {{env.MY_KEY}}"},
            "reply": "data.messages[0].text",
            "system": "You answer for Acme, briefly.",
        },
        plain(settings.target.options),
    )


@pytest.mark.parametrize(
    ("argument", "scorers"),
    [
        ("scorers=exact,similarity", {"keyword", "condition", "followup", "exact", "similarity"}),
        ("scorers=[exact,similarity]", {"keyword", "condition", "followup", "exact", "similarity"}),
        ("~scorers.followup", {"keyword", "condition"}),
    ],
)
def test_scorers_are_added_and_removed(context_of, argument, scorers):
    assert set(context_of(argument).settings.scorers) == scorers


def test_later_config_wins(context_of):
    write("conf/ragcheck.yaml", "timeout: 10\nconcurrency: 1\nrepeats: 2\ncount: 5\n")
    write(
        "conf/company/acme.yaml",
        "# @package _global_\ndefaults:\n  - override /reporters: all\n"
        "url: example.channel.io\ntimeout: 20\nconcurrency: 2\ngate:\n  min_score: 0.8\n",
    )

    settings = context_of("company=acme", "timeout=30", "count=null").settings

    assert (settings.timeout, settings.concurrency, settings.repeats, settings.count) == (30, 2, 2, None)
    assert (settings.chat_cost, settings.gate.min_score, settings.target.name) == (0.5, 0.8, "channelio")
    assert set(settings.reporters) == {"html", "junit", "csv", "markdown"}


def test_the_users_config_wins_over_a_groups_default(context_of):
    write("conf/ragcheck.yaml", "weights:\n  keyword: 0.7\n")

    assert context_of().settings.weights == {"keyword": 0.7, "condition": 0.35, "followup": 0.25}


@pytest.mark.parametrize(
    ("folder", "flag"),
    [
        ("conf", []),
        ("team", ["--config-dir", "team"]),
        ("team", ["--config-dir=team"]),
        ("team", ["-cd", "team"]),
    ],
)
def test_a_users_group_files_win_over_the_packaged_ones(context_of, folder, flag):
    write(f"{folder}/weights/default.yaml", "keyword: 0.1\ncondition: 0.2\nfollowup: 0.7\n")
    write(f"{folder}/target/shop.yaml", "defaults:\n  - http\n  - _self_\nreply: data.text\n")

    settings = context_of(*flag, "target=shop").settings

    assert settings.weights["followup"] == 0.7
    assert settings.target.name == "http"
    assert not losses({"reply": "data.text", "method": "POST"}, plain(settings.target.options))


def test_a_variable_is_filled_in_from_a_file_and_from_the_command_line(context_of, monkeypatch):
    monkeypatch.setenv("SHOP_KEY", SECRET)
    write("conf/target/shop.yaml", "defaults: [http, _self_]\nheaders:\n  X-Key: ${oc.env:SHOP_KEY}\n")

    settings = context_of("target=shop", "url=https://example.com/?key=${oc.env:SHOP_KEY}").settings

    assert settings.target.options["headers"]["X-Key"] == SECRET
    assert settings.url == f"https://example.com/?key={SECRET}"


def test_a_saved_config_keeps_a_variables_name_and_no_secret(stored, monkeypatch):
    monkeypatch.setenv("SHOP_KEY", SECRET)

    command(*SHOP, "count=1", "+shop.key=${oc.env:SHOP_KEY}", f"+shop.password={SECRET}", "out=new")

    saved = yaml.safe_load(Path("new/config.yaml").read_text("utf-8"))
    assert saved["config"]["shop"] == {"key": "${oc.env:SHOP_KEY}", "password": "***"}
    assert not any(SECRET.encode() in content for content in contents("new").values())


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        (["--help"], "company"),
        (["-h"], "company"),
        (["--version"], "ragcheck"),
        (["timeout=7", "-c"], "timeout: 7"),
        (["--cfg", "timeout=7"], "timeout: 7"),
        (["--cfg", "job", "timeout=7"], "timeout: 7"),
        (["timeout=7", "--cfg", "job", "--resolve"], "timeout: 7"),
    ],
)
def test_a_flag_prints_and_writes_nothing(flags, text, capsys, working_folder):
    command(*flags)

    assert text in capsys.readouterr().out
    assert list(working_folder.iterdir()) == []


@pytest.mark.parametrize(
    "argument", ["--no-such-flag", "timeot=5", "timeout=soon", "target=nobody", "weights.keyword=-1"]
)
def test_bad_input_exits_with_2_before_any_chat(stored, argument):
    command(*SHOP, argument, status=2)

    assert shop_bot.asked == []


@pytest.mark.parametrize(("flag", "values"), [("-m", "0.25,0.5"), ("--multirun", "range(0.25,0.75,0.25)")])
def test_a_sweep_asks_once(stored, flag, values):
    command(flag, *SHOP, "select.ids=[shipping]", f"weights.keyword={values}", "out=new")

    assert [ragcheck.load_run(f"new/{job}").info.weights["keyword"] for job in (0, 1)] == [0.25, 0.5]
    assert len(shop_bot.asked) == 1


def test_a_sweep_takes_every_company_by_glob(stored):
    write("data/크몽/test-questions.json", '[{"question": "배송비는 얼마인가요?", "keywords": ["3,000원"]}]')

    command("-m", "company=glob(*)", *shop_bot.SETTINGS, "count=1", "out=new")

    assert [ragcheck.load_run(f"new/{job}").info.name for job in (0, 1)] == ["moon", "크몽"]


def test_a_run_without_out_writes_to_outputs_and_beside_its_questions(stored):
    command(*SHOP, "count=2")

    (folder,) = (path.parent for path in Path("outputs").glob(f"*/{RESULTS}"))
    assert {"config.yaml", "run.json", "chats.jsonl", REPORT} <= {path.name for path in folder.iterdir()}
    assert Path("data/moon", REPORT).is_file()
    written, released = read_json(f"data/moon/{RESULTS}"), read_json(f"runs/sweep/0/{RESULTS}")
    assert set(released) <= set(written)
    for part in ("run", "summary"):
        assert set(released[part]) <= set(written[part])
    assert set(released["results"][0]) <= set(written["results"][0])


def test_run_takes_strings_keywords_and_nested_keywords(stored):
    run = ragcheck.run(
        "weights.condition=0.5",
        company="moon",
        target={"name": "python", "function": "shop_bot.answer"},
        select={"ids": ["shipping", "refund", "phone"]},
        count=2,
        scorers=["exact"],
        weights={"exact": 0.1},
        thresholds={"pass": 0.9},
        gate={"min_score": 0.3},
        report={"mask": True},
        baseline=None,
        out=stored / "new",
        **{"weights.keyword": 0.2},
    )

    assert [result.case.id for result in run.results] == ["shipping", "refund"]
    assert run.info.weights == {"keyword": 0.2, "condition": 0.5, "followup": 0.25, "exact": 0.1}
    assert (run.info.thresholds["pass"], run.exit_status, run.folder) == (0.9, 0, stored / "new")
    assert ragcheck.load_run(run.folder).summary.score == run.summary.score


def test_run_rescores_and_raises_only_for_bad_input(stored, capsys):
    run = ragcheck.run(mode="rescore", run=stored / "runs/overruled", gate={"min_score": 0.9})

    assert run.exit_status == ragcheck.ExitStatus.GATE_MISSED
    assert capsys.readouterr().out == ""
    with pytest.raises(ragcheck.RagcheckError):
        ragcheck.run(company="moon", timeot=5)
