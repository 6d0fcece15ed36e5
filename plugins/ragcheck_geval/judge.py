"""The two judges under their registered names, and the one that `judge=` chose."""

from ragcheck import Context, InputError, Judge
from ragcheck_geval.anthropic_api import AnthropicJudge
from ragcheck_geval.openai_api import OpenAIJudge

openai_judge = OpenAIJudge
anthropic_judge = AnthropicJudge


def chosen_judge(context: Context, user: str) -> Judge:
    choice = context.settings.judge
    if choice is None or choice.name == "none":
        raise InputError(f"{user} needs a judge. Add judge=openai or judge=anthropic.")
    judge: Judge = context.build("judge", choice.name, choice.options)
    return judge
