from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from ragcheck.analysis.sensitivity import sensitivities
from ragcheck.analysis.trend import by_bot, trend_of
from ragcheck.core.errors import InputError
from ragcheck.modes.trend import trend
from ragcheck.reporters.sweep import write_sweep_page
from ragcheck.store.results import write_results
from tests.reports.builders import context, result, run_of, scored


def on(day):
    return f"2026-03-{day:02}T09:00:00+00:00"


def test_only_whole_fresh_runs_are_on_the_line():
    steps = trend_of(
        [
            scored([1, 1, 0], started_at=on(9)),
            scored([1, 0], started_at=on(1)),
            scored([1, 1], started_at=on(2), rescored_from="first"),
            scored([1], started_at=on(3), subset="failed"),
            scored([1], started_at=on(4), stopped="Interrupted."),
            scored([None], started_at=on(5)),
        ]
    )
    assert [step.aside for step in steps] == ["", "rescored", "subset", "stopped", "unscored", ""]
    assert steps[-1].change.difference == 0.5  # the new third question does not count


def test_a_sweep_is_one_point_but_a_bot_that_repeats_itself_is_two():
    def job(day):
        return run_of([result(reply={"asked_at": on(day)})], started_at=on(day))

    assert [step.aside for step in trend_of([job(1), job(1), job(8)])] == ["", "same_replies", ""]


def test_each_bot_of_a_company_has_its_own_line():
    urls = (
        "https://a.test/",
        "https://a.test",
        "https://staging.a.test",
        "http://localhost:1",
        "http://localhost:2",
    )
    bots = by_bot([*(scored([1], url=url) for url in urls), scored([1], demo=True)])
    assert {bot: len(runs) for bot, runs in bots.items()} == {
        "acme": 2,
        "acme (demo)": 1,
        "acme (https://a.test)": 2,
        "acme (https://staging.a.test)": 1,
    }


def test_the_mode_finds_a_company_and_skips_damage(tmp_path, capsys):
    write_results(scored([1, 0], tmp_path / "runs/a", started_at=on(1)))
    write_results(scored([1, 1], tmp_path / "runs/sweep/0", started_at=on(8)))
    write_results(scored([0, 0], tmp_path / "runs/c", name="other"))
    write_results(scored([0], tmp_path / "runs/cut")).write_text("{")
    where = {"out": tmp_path / "out", "config": {"runs": tmp_path / "runs"}}
    assert trend(context(company="acme", **where)) == 0
    printed = capsys.readouterr()
    assert "+0.50" in printed.out
    assert "damaged" in printed.err
    page = LexborHTMLParser((tmp_path / "out/trend.html").read_text("utf-8"))
    assert [heading.text() for heading in page.css("h2")] == ["acme", "Folders that could not be read"]
    assert len(page.css("svg circle")) == 2
    with pytest.raises(InputError, match="Did you mean 'acme'"):
        trend(context(company="acne", **where))


def test_no_runs_is_an_error(tmp_path):
    with pytest.raises(InputError, match="runs="):
        trend(context(config={"runs": tmp_path / "nowhere"}))


def test_only_the_same_reply_can_depend_on_the_weights():
    first = scored([0.9, 1, 1, 1])
    second = run_of(
        [result("q0", 0.8), result("q1", 0.9), result("q2", 0, answer="Other."), result("q3", None)]
    )
    (found,) = sensitivities([first, None, second, scored([0, 0], name="other")])
    assert (found.name, found.jobs, found.compared) == ("acme", (0, 2), 2)
    assert [by_job[0].case.id for by_job in found.unstable] == ["q0"]


def test_the_sweep_page_lists_every_job_and_links_its_report(tmp_path):
    first = run_of([result(score=0.9, case={"question": "Call 010-1234-5678?"})], tmp_path / "0")
    second = run_of([replace(result(score=0.8), case=first.results[0].case)], tmp_path / "1")
    context().build("reporter", "html").write(first, first.folder)
    jobs = [(f"w={n}", run) for n, run in enumerate((first, second, None))]
    page = LexborHTMLParser(write_sweep_page(tmp_path, jobs, context(mask=True)).read_text("utf-8"))
    table, unstable = page.css("tbody")
    assert [row.css_first("td").text() for row in table.css("tr")] == ["w=0", "w=1", "w=2"]
    assert [link.attrs["href"] for link in table.css("a")] == ["0/test-rag-report.html"]
    assert unstable.text().split() == ["Call", "•••-••••-••••?", "PASS", "90", "PARTIAL", "80"]


def test_a_sweep_whose_jobs_all_failed_still_has_a_page(tmp_path):
    assert "The job failed" in write_sweep_page(tmp_path, [("w=1", None)], context()).read_text("utf-8")
