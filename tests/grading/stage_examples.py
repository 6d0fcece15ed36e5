"""Failures whose stage every grader must tell. The sources are worded unlike the FAQ."""

from dataclasses import replace

from ragcheck import Context, Knowledge, Reply, Settings
from ragcheck.core.model import Answered
from ragcheck.core.settings import Choice
from ragcheck.grading.pipeline import Grading
from tests.grading.helpers import generated

LANGUAGES = {
    "ko": {
        "case": generated("환불은 언제 되나요?", "환불은 취소 후 영업일 기준 5일 이내에 처리됩니다."),
        "right": "취소하시면 영업일로 5일 안에 환불해 드려요.",
        "old": "환불은 취소일로부터 영업일 기준 10일 안에 완료돼요.",
        "distractor": "배송은 결제 후 영업일 기준 10일 이내에 처리됩니다.",
        "filler": "매장은 성수동에 있습니다. 회원 등급은 매월 초에 바뀝니다. 선물 포장도 해 드립니다. ",
        "aside": "환불 신청은 앱에서 하실 수 있어요.",
        "wrong": "환불은 취소 후 영업일 기준 10일 이내에 처리됩니다.",
        "decline": "죄송합니다. 관련 정보를 찾을 수 없어 답변드리기 어렵습니다.",
    },
    "en": {
        "case": generated(
            "When do I get my refund?", "Refunds are issued within 5 business days of the return."
        ),
        "right": "Once the return reaches us, we send your refund in 5 business days.",
        "old": "After a return, allow 10 business days for the refund.",
        "distractor": "Gift cards are issued within 10 business days of the order.",
        "filler": "Our shop is in Leeds. Members earn points on every purchase. We also wrap presents. ",
        "aside": "Ask for a refund in the app.",
        "wrong": "Refunds are issued within 10 business days of the return.",
        "decline": "Sorry, I could not find any information about that.",
    },
    "ru": {
        "case": generated("Когда вернут деньги?", "Деньги возвращаются на карту в течение 5 рабочих дней."),
        "right": "Мы вернём деньги на вашу карту за 5 рабочих дней.",
        "old": "Возврат денег на карту занимает 10 рабочих дней.",
        "distractor": "Заказ доставляется курьером в течение 10 рабочих дней.",
        "filler": "Наш магазин находится в Казани. Участники клуба копят баллы. Мы упаковываем подарки. ",
        "aside": "Вернуть деньги можно через приложение.",
        "wrong": "Деньги возвращаются на карту в течение 10 рабочих дней.",
        "decline": "К сожалению, у меня нет информации по этому вопросу.",
    },
}
# The reply, its sources, the stage, and the text that shows it.
SITUATIONS = {
    "ignored": ("wrong", ["distractor", "right"], "generation", "right"),
    "outdated": ("wrong", ["filler", "old"], "knowledge", "old"),
    "outdated beside current": ("wrong", ["right", "old"], "knowledge", "old"),
    "another subject": ("wrong", ["distractor"], "retrieval", None),
    "declined with nothing": ("decline", ["distractor", "filler"], "retrieval", None),
    "declined with the answer": ("decline", ["old", "right"], "generation", "right"),
    "declined with an old answer": ("decline", ["old"], "knowledge", "old"),
    "right in a long chunk": (
        "wrong",
        ["filler filler distractor filler right filler"],
        "generation",
        "right",
    ),
    "another subject beside its own": ("wrong", ["aside distractor"], "retrieval", None),
    "old in a long chunk": ("wrong", ["filler filler old filler filler"], "knowledge", "old"),
}


def graded(case, text, sources, grader="rules", others=(), **settings):
    cases = [case, *others]
    context = Context(replace(Settings(grader=Choice(grader)), **settings))
    grading = Grading(context, cases, Knowledge.of(cases, has_whole_faq=True))
    return grading.grade([Answered(case, Reply(text, sources=tuple(sources)))])[0]


def check(language, situation, grader):
    texts = LANGUAGES[language]
    reply, names, stage, shown_by = SITUATIONS[situation]
    sources = [" ".join(texts[part].strip() for part in name.split()) for name in names]
    result = graded(texts["case"], texts[reply], sources, grader)
    assert (result.verdict, result.stage) == ("FAIL", stage)
    evidence = result.stage_evidence
    if shown_by:
        assert evidence.quote == texts[shown_by] and evidence.quote in result.parts.sources[evidence.source]
    else:
        assert (evidence.source, evidence.quote) == (None, "") and evidence.fact in texts["case"].expected
    return result
