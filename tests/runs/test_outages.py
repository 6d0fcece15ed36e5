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
