"""The leaderboard's routes."""

import sqlite3
from collections.abc import Awaitable, Callable
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Header, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.requests import ClientDisconnect

from ragcheck_qp.leaderboard import page
from ragcheck_qp.leaderboard.client import ROUTE
from ragcheck_qp.leaderboard.options import Options
from ragcheck_qp.leaderboard.ranking import ranked
from ragcheck_qp.leaderboard.store import Account, Role, Store
from ragcheck_qp.leaderboard.submission import Refused, read_stars, read_submission

MAX_BODY_BYTES = 1_000_000
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Vary": "Accept-Language",
}


def create_app(store: Store, options: Options) -> FastAPI:
    # FastAPI's own docs pages load their scripts from a CDN.
    app = FastAPI(title="Quality Power leaderboard", docs_url=None, redoc_url=None, openapi_url=None)
    app.add_exception_handler(Refused, _answer_with(422, "{error}"))
    app.add_exception_handler(sqlite3.OperationalError, _answer_with(503, "The database failed: {error}."))
    app.add_exception_handler(ClientDisconnect, _answer_with(400, "The body ended early."))

    def sender(role: Role) -> Callable[[str], Account]:
        def account(authorization: Annotated[str, Header()] = "") -> Account:
            scheme, _, token = authorization.partition(" ")
            if scheme.lower() == "bearer" and (found := store.bearer(role, token.strip())):
                return found
            detail = f"Send a {role}'s valid token as 'Authorization: Bearer TOKEN'."
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})

        return account

    def named_bot(name: str) -> Account:
        if bot := store.bot(name):
            return bot
        raise HTTPException(404, "There is no bot of that name.")

    @app.put(ROUTE)
    def submit(bot: Annotated[Account, Depends(sender("bot"))], body: _Body) -> dict[str, Any]:
        submission = read_submission(body)
        store.submit(bot, submission)
        return {"name": bot.name, **submission}

    @app.get("/api/bots/leaderboard")
    def leaderboard() -> list[dict[str, Any]]:
        return ranked(store.standings(), options)

    @app.get("/api/bots/{name}/history")
    def history(bot: Annotated[Account, Depends(named_bot)]) -> list[dict[str, Any]]:
        return store.history(bot)

    @app.put("/api/bots/{name}/rating")
    def rate(
        rater: Annotated[Account, Depends(sender("rater"))],
        bot: Annotated[Account, Depends(named_bot)],
        body: _Body,
    ) -> dict[str, Any]:
        stars = read_stars(body)
        store.rate(bot, rater, stars)
        return {"name": bot.name, "stars": stars}

    @app.get("/")
    def home(request: Request, lang: str = "") -> HTMLResponse:
        standings = store.standings()
        histories = {one.bot.name: store.history(one.bot, page.CHART_POINTS) for one in standings}
        language = lang or request.headers.get("accept-language", "")
        return HTMLResponse(
            page.render(ranked(standings, options), histories, options, language), headers=_PAGE_HEADERS
        )

    @app.get("/style.css")
    def style() -> Response:
        return Response(page.STYLE, media_type="text/css")

    return app


async def _body(request: Request) -> bytes:
    """Stops reading at the limit, whatever length was declared."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise HTTPException(413, f"The body is over {MAX_BODY_BYTES:,} bytes.")
    return bytes(body)


_Body = Annotated[bytes, Depends(_body)]  # after the token in a route, so that a stranger's is never read


def _answer_with(status: int, detail: str) -> Callable[[Request, Exception], Awaitable[Response]]:
    async def answer(request: Request, error: Exception) -> Response:
        return JSONResponse({"detail": detail.format(error=error)}, status)

    return answer
