"""`target=recorded`: replies that the user already has."""

from ragcheck.cases.replies import read_replies
from ragcheck.core.components import Chat, Target
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.messages import message
from ragcheck.core.model import Cause, Reply


class RecordedTarget(Target):
    """A run stores the file's replies at its start, so it asks here only for those that its log lacks."""

    def __init__(self, context: Context) -> None:
        if context.settings.replies is None:
            raise InputError(
                "target=recorded grades replies that you already have. Name them with replies=FILE."
            )
        self._path = context.settings.replies
        self._options = context.settings.adapter.options
        self._replies: dict[tuple[str, str], Reply] = {}

    async def open(self, chats: int) -> None:
        self._replies = {
            (row.case.id, row.case.question): row.reply for row in read_replies(self._path, self._options)
        }

    async def ask(self, chat: Chat) -> Reply:
        reply = self._replies.get((chat.id, chat.question))
        if reply is None:
            return Reply(error=Cause.NO_REPLY, detail=message("capture.no_row", path=self._path))
        return reply
