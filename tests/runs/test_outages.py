import pytest


@pytest.fixture
def thirty(project):
    project.questions = [
        {"id": f"q{n}", "question": f"Question {n}?", "keywords": ["alpha"]} for n in range(30)
    ]
    project.write("q.json", project.questions)
    return project


def say_to_all(project, text):
    project.answer(**{question["id"]: text for question in project.questions})


def test_a_bot_that_is_down_stops_the_run_and_a_resume_finishes_it(thirty):
    say_to_all(thirty, "답변 생성에 실패했습니다")
    stopped = thirty.ask("out=r", "concurrency=1")
    assert (stopped.status, len(thirty.asked)) == (3, 5)
    assert "답변 생성에 실패했습니다" in stopped.text
    thirty.answer()
    assert thirty.cli("resume=r").status == 0
    assert thirty.verdicts("r") == ["PASS"] * 30


def test_a_bot_that_declines_them_all_is_graded(thirty):
    say_to_all(thirty, "Sorry, I could not find that in my documents.")
    assert thirty.ask("out=r").status == 0
    assert thirty.verdicts("r") == ["FAIL"] * 30


def test_a_resume_can_say_that_a_notice_is_an_answer_and_buys_it_no_more(thirty):
    say_to_all(thirty, "Error in workflow")
    thirty.ask("out=r", "concurrency=1")
    assert thirty.cli("resume=r", "notices.never=in workflow").status == 0
    assert thirty.cli("resume=r").status == 0
    assert (thirty.verdicts("r"), len(thirty.asked)) == (["FAIL"] * 30, 30)


def test_an_answer_that_resembles_a_notice_is_bought_once(project):
    project.questions = [{"id": "a", "question": "Are you open on Sundays?", "expected": "Only on weekdays."}]
    project.write("q.json", project.questions)
    project.answer(a="No, sorry, we are closed.")
    assert (project.ask("out=r").status, project.cli("resume=r").status) == (0, 0)
    assert len(project.asked) == 1


def test_questions_that_always_fail_do_not_keep_a_resume_from_the_rest(thirty):
    thirty.answer(**{f"q{n}": "error" for n in range(5)})
    assert thirty.ask("out=r", "concurrency=1").status == 3
    thirty.cli("resume=r")
    assert thirty.verdicts("r") == ["ERROR"] * 5 + ["PASS"] * 25


def test_a_failure_that_comes_as_late_text_stops_the_run_too(thirty):
    say_to_all(thirty, "The answer is|\nSomething went wrong. Please try again.")
    stopped = thirty.ask("out=r", "concurrency=1")
    assert (stopped.status, "notices.never" in stopped.text) == (3, True)
    assert len(thirty.asked) <= 6


def test_a_notice_stays_one_when_the_replies_that_showed_it_are_gone(project):
    asked = ["Is the payment service up?", "How long is the trial?", "Where is the shop?"]
    answers = ["Cards work all day, and transfers until six.", "It lasts 14 days.", "In Busan."]
    project.questions = [{"id": f"q{n}", "question": asked[n], "expected": answers[n]} for n in (1, 2, 0)]
    project.write("q.json", project.questions)
    say_to_all(project, "The payment service is unavailable. Trace: a1")
    project.ask("out=r", "concurrency=1")
    project.cli("mode=rescore", "run=r", "select.ids=q0", "out=one")
    assert project.verdicts("one") == ["ERROR"]
    project.answer(q0=answers[0], q1=answers[1], q2=answers[2])
    project.cli("resume=r", "max_chats=2")
    assert project.verdicts("r") == ["PASS", "PASS", "ERROR"]
    project.cli("resume=r")
    assert project.verdicts("r") == ["PASS"] * 3


@pytest.mark.parametrize(
    ("typed", "verdicts"),
    [
        ("죄송합니다, 커피 한 잔", ["ERROR", "FAIL", "FAIL"]),
        ("['죄송합니다, 커피', 418]", ["ERROR", "FAIL", "ERROR"]),
        ("418", ["FAIL", "FAIL", "ERROR"]),
    ],
)
def test_a_listed_text_keeps_its_commas(project, typed, verdicts):
    project.answer(q0="죄송합니다, 커피 한 잔", q1="죄송합니다, 잘 모르겠어요.", q2="I do not know room 418.")
    project.ask("out=r", "count=3", f"notices.always={typed}")
    assert project.verdicts("r") == verdicts
