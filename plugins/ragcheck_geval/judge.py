"""The judge that `judge=` chose."""

from ragcheck import Context, InputError, Judge

MOST_RAW_CHARACTERS = 20_000  # of an unusable answer, kept in a score's details


def chosen_judge(context: Context, user: str) -> Judge:
    choice = context.settings.judge
    if choice is None or choice.name == "none":
        raise InputError(f"{user} needs a judge. Add judge=openai or judge=anthropic.")
    judge: Judge = context.build("judge", choice.name, choice.options)
    return judge
