"""Runs made by hand, so that the reports' tests do not depend on what the grader decides."""

from dataclasses import replace
from pathlib import Path

from ragcheck.analysis.compare import compare_runs
from ragcheck.analysis.gates import check_gates
from ragcheck.analysis.summary import summarize
from ragcheck.core.context import Context
from ragcheck.core.model import Case, Cause, Claim, Evidence, Overruling, Parts, Reply, Result, Score, Verdict
from ragcheck.core.outcome import Run, RunInfo
from ragcheck.core.settings import Gates, ReportOptions, Settings

WEIGHTS = {"keyword": 0.4, "condition": 0.35, "followup": 0.25}
MARKUP = '</script><!--<img src=x onerror="window.ran=1"><b>bold</b> {{ 7*7 }} &amp; "quoted"'
AWKWARD = "a\x01b\ufffec\ud800d\r\ne\u2028f 😀"
PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d49444154789c63f8cfc0f01f00050001ff89993d1d0000000049454e44ae426082"
)


def result(name="q", score=1.0, *, answer="The reply.", case=None, reply=None, **fields):
    """`case` and `reply` hold fields of those two; the verdict follows from the score unless it is given."""
    if score is None:
        verdict = Verdict.ERROR
    else:
        verdict = Verdict.PASS if score >= 0.85 else Verdict.PARTIAL if score >= 0.6 else Verdict.FAIL
    causes = {Verdict.PASS: (), Verdict.ERROR: (Cause.NO_REPLY,)}.get(verdict, (Cause.MISSING_KEYWORD,))
    return Result(
        case=Case(**{"id": name, "question": f"Question {name}?", "expected": "The answer.", **(case or {})}),
        reply=Reply(answer, **(reply or {})),
        **{"verdict": verdict, "score": score, "causes": causes, **fields},
    )


def run_of(results, folder=Path("run"), in_file=None, **info):
    asked = len({r.case.id for r in results})
    defaults = {
        "name": "acme",
        "started_at": "2026-03-02T09:00:00+00:00",
        "target": "web",
        "weights": WEIGHTS,
        "thresholds": {"pass": 0.85, "partial": 0.6},
    }
    summary = summarize(results, in_file=in_file or asked, selected=asked)
    return Run(RunInfo(**{**defaults, **info}), summary, tuple(results), folder)


def scored(scores, folder=Path("run"), **info):
    return run_of([result(f"q{n}", score) for n, score in enumerate(scores)], folder, **info)


def context(language="auto", mask=False, **settings):
    return Context(Settings(report=ReportOptions(language, mask), **settings))


def claims_run(folder=Path("run")):
    """Has a contradiction, an omission, inventions and doubts, in replies as production bots write them."""
    fact, refund = "취소는 5일 전까지 되고", "환불은 5일 이내에 됩니다"
    cancel, late = "취소는 5일[1] 전까지 되고", "환불은 **10일** 이내에 돼요"
    thought, source = "환불은 10일 이내였던 것 같다.", "[1] 환불 10일 안내.pdf"
    items = "운전면허증, 신용카드, 예약 확인서를 준비해 주세요"
    coupon = "지금 **WELCOME15**를 입력하면 할인돼요"
    kept = f"### 환불 안내\n{cancel}, {late}."
    results = [
        result(
            "refund",
            0.3,
            answer=f"<think>{thought}</think>\n{kept}\n\n출처:\n{source}",
            case={"question": "환불은 언제 되나요?", "expected": f"{fact}, {refund}."},
            parts=Parts(kept.replace("[1]", ""), thought, (source,)),
            causes=(Cause.CONTRADICTION, Cause.MISSING_KEYWORD),
            evidence=(Evidence("contradicted", "wrong value", "5일", "10일", refund, late),),
            scores={
                "keyword": Score(
                    0.5,
                    evidence=(Evidence("found", "취소", fact, cancel), Evidence("missed", "환불", refund)),
                    causes=(Cause.MISSING_KEYWORD,),
                ),
                "condition": Score(1.0, evidence=(Evidence("found", "5일", refund, late),)),
            },
        ),
        result(
            "pickup",
            0.7,
            answer="운전면허증과 신용카드를 챙겨 주세요.",
            case={"question": "무엇을 준비하나요?", "expected": f"{items}."},
            scores={
                "keyword": Score(
                    0.7,
                    evidence=(
                        Evidence("found", "준비", items, "운전면허증과 신용카드를 챙겨 주세요"),
                        Evidence("missed", "예약 확인서", "예약 확인서", expected_sentence=items),
                    ),
                    causes=(Cause.MISSING_KEYWORD,),
                )
            },
            sure=False,
            doubt="An item may be worded otherwise.",
            risk=0.2,
        ),
        result(
            "hours",
            answer=f"밤 9시까지 열어요. {MARKUP}",
            case={"question": "몇 시까지 하나요?", "expected": "오후 9시까지 영업합니다."},
            settled_by="geval",
            claims=(
                Claim("밤 9시까지 열어요", "supported", "hours"),
                Claim(MARKUP, "unsupported", words="7*7"),
            ),
        ),
        result(
            "delivery",
            0.8,
            answer=f"네, 배달해 드려요! {coupon} 🎁",
            case={"question": "배달도 되나요?", "expected": "배달해 드립니다."},
            causes=(Cause.UNSUPPORTED_CLAIM,),
            claims=(Claim(coupon, "unsupported", words="WELCOME15"),),
            sure=False,
            doubt="The claim may be true.",
            risk=0.4,
        ),
        result(
            "shuttle",
            0.2,
            answer="셔틀은 무료이고 지점은 11시까지 열어요.",
            case={"question": "셔틀이 있나요?", "expected": "9시부터 무료 셔틀이 다닙니다."},
            causes=(Cause.CONTRADICTION,),
            evidence=(
                Evidence(
                    *("contradicted", "wrong value", "9시", "11시"),
                    *("오후 9시까지 영업합니다", "지점은 11시까지 열어요", "hours"),
                ),
            ),
        ),
        result("late", None, answer="", case={"question": "늦으면요?"}),
    ]
    run = run_of(results, folder, grader_notice="The model could not be downloaded, so the rules graded.")
    return replace(run, summary=replace(run.summary, grader={"name": "rules", "version": "2"}))


def full_run(folder):
    """Has one of everything that a report can show."""
    (folder / "captures").mkdir(parents=True, exist_ok=True)
    (folder / "captures" / "late.png").write_bytes(PNG)
    keywords = (Evidence("found", "앱", "앱", "앱"), Evidence("missed", "영수증", "영수증"))
    results = [
        result(
            "refund",
            0.2,
            answer="앱에서 14일 이내에 환불돼요.",
            case={
                "question": "환불은 언제까지 되나요?",
                "expected": "영수증이 있으면 앱에서 7일 이내에 환불됩니다.",
                "topic": "환불",
                "frequency": "low",
            },
            reply={"total_seconds": 3.2, "first_text_seconds": 1.0},
            causes=(Cause.CONTRADICTION, Cause.MISSING_KEYWORD),
            evidence=(Evidence("contradicted", "7일", "7일", "14일"),),
            scores={
                "keyword": Score(0.5, "1 of 2 keywords", keywords),
                "condition": Score(None, "no conditions"),
                "geval": Score(0.25, "The period is wrong."),
            },
        ),
        result(
            "markup",
            0.7,
            answer=MARKUP,
            case={"question": MARKUP, "expected": MARKUP, "topic": MARKUP, "frequency": "high"},
            reply={"total_seconds": 9.5},
            sure=False,
            scores={"keyword": Score(0.5, MARKUP, (Evidence("missed", MARKUP, "<b>bold", "onerror"),))},
        ),
        result("awkward", 0.0, answer=AWKWARD, causes=(Cause.HANDOFF,), handed_off=True),
        result("flaky", 1.0, answer="Yes.", case={"topic": "배송"}, reply={"total_seconds": 1.1}),
        result("flaky", 0.0, answer="No.", case={"topic": "배송"}, repeat=1),
        result("talk", case={"turns": ("It is order 5.",)}, reply={"earlier": ("Which order?",)}),
        result("decided", overruled=Overruling(Verdict.FAIL, 0.3, "Same meaning.")),
        result("empty", None, verdict=Verdict.UNKNOWN, causes=(Cause.NO_CRITERIA,), case={"expected": ""}),
        result(
            "late",
            None,
            answer="",
            reply={
                "error": Cause.NO_REPLY,
                "detail": "Waiting for the reply",
                "screenshot": "captures/late.png",
            },
        ),
    ]
    run = run_of(results, folder, in_file=46, demo=True, repeats=2, notes=(MARKUP,))
    before = run_of(
        [replace(r, verdict=Verdict.PASS, score=1.0) for r in results[:3]], weights={"keyword": 1}
    )
    summary = replace(
        run.summary, aggregates={"qp": {"total_qp": 7.25}}, usage={"geval": {"input_tokens": 12345}}
    )
    run = replace(run, summary=summary, comparison=compare_runs(before, run))
    return replace(run, gates=check_gates(run, Gates(min_score=0.9, max_regressions=5)))
