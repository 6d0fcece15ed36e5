"""The leaderboard's SQLite file. A write has reached the disk when its method returns."""

import hashlib
import json
import secrets
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from ragcheck import InputError

SCHEMA_VERSION = 1
HISTORY_KEPT = 1000  # submissions of each bot
_APPLICATION_ID = 0x52435150  # "RCQP"
Role = Literal["bot", "rater"]


@dataclass(frozen=True)
class Account:
    """A bot, or a person who rates bots."""

    id: int
    name: str


@dataclass(frozen=True)
class Standing:
    """A bot's latest submission, with its ratings."""

    bot: Account
    at: str
    body: Mapping[str, Any]
    ratings: int
    stars: float | None


class Store:
    """Accounts, submissions and ratings. Threads may share it."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=30, check_same_thread=False)
            self._prepare(path)
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"{path} cannot be opened: {error}. Set leaderboard.db to another file."
            ) from error

    def _prepare(self, path: Path) -> None:
        owner, version, tables = self._db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != _APPLICATION_ID:
            raise InputError(f"{path} is some other program's database. Set leaderboard.db to another file.")
        if version > SCHEMA_VERSION:
            raise InputError(f"{path} has schema version {version}, from a newer ragcheck. Upgrade this one.")
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        )
        if not tables:
            schema = Path(__file__).with_name("schema.sql").read_text("utf-8")
            stamps = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {SCHEMA_VERSION};"
            self._db.executescript(f"BEGIN IMMEDIATE; {schema} {stamps} COMMIT;")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._db:
            yield self._db

    def issue_token(self, role: Role, name: str, replace: bool = False) -> str | None:
        """None if the account has a token that is not to be replaced."""
        token = f"rcqp_{secrets.token_urlsafe(32)}"
        with self._transaction() as db:
            changed = db.execute(
                "INSERT INTO accounts (role, name, token_hash) VALUES (?, ?, ?) ON CONFLICT (role, name) "
                "DO UPDATE SET token_hash = excluded.token_hash WHERE ? OR token_hash IS NULL",
                (role, name, _hashed(token), replace),
            ).rowcount
        return token if changed else None

    def revoke_token(self, role: Role, name: str) -> bool:
        with self._transaction() as db:
            query = "UPDATE accounts SET token_hash = NULL WHERE role = ? AND name = ?"
            return db.execute(query, (role, name)).rowcount > 0

    def bearer(self, role: Role, token: str) -> Account | None:
        return self._account("role = ? AND token_hash = ?", role, _hashed(token))

    def bot(self, name: str) -> Account | None:
        return self._account("role = 'bot' AND name = ? AND token_hash IS NOT NULL", name)

    def _account(self, condition: str, *values: str) -> Account | None:
        with self._transaction() as db:
            row = db.execute(f"SELECT id, name FROM accounts WHERE {condition}", values).fetchone()
        return Account(*row) if row else None

    def submit(self, bot: Account, body: Mapping[str, Any]) -> None:
        figures = body["cp"], body["quality_efficiency"], body["total_qp"]
        with self._transaction() as db:
            db.execute(
                "INSERT INTO submissions (bot, at, cp, qe, qp, body) VALUES (?, ?, ?, ?, ?, ?)",
                (bot.id, datetime.now(UTC).isoformat(timespec="seconds"), *figures, json.dumps(body)),
            )
            db.execute(
                "DELETE FROM submissions WHERE bot = :bot AND id <= "
                "(SELECT id FROM submissions WHERE bot = :bot ORDER BY id DESC LIMIT 1 OFFSET :kept)",
                {"bot": bot.id, "kept": HISTORY_KEPT},
            )

    def rate(self, bot: Account, rater: Account, stars: int) -> None:
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?)", (bot.id, rater.id, stars))

    def standings(self) -> list[Standing]:
        """Revoking a token hides its bot, or its ratings, until a new one is issued."""
        with self._transaction() as db:
            rows = db.execute(
                """
                SELECT bots.id, bots.name, latest.at, latest.body, count(valid.stars), avg(valid.stars)
                FROM accounts AS bots
                JOIN submissions AS latest
                    ON latest.id = (SELECT max(id) FROM submissions WHERE bot = bots.id)
                LEFT JOIN (
                    SELECT bot, stars FROM ratings JOIN accounts ON id = rater WHERE token_hash IS NOT NULL
                ) AS valid ON valid.bot = bots.id
                WHERE bots.token_hash IS NOT NULL
                GROUP BY bots.id
                """
            ).fetchall()
        return [
            Standing(Account(id, name), at, json.loads(body), *rated) for id, name, at, body, *rated in rows
        ]

    def history(self, bot: Account, limit: int = HISTORY_KEPT) -> list[dict[str, Any]]:
        """The latest submissions, oldest first."""
        with self._transaction() as db:
            query = "SELECT at, cp, qe, qp FROM submissions WHERE bot = ? ORDER BY id DESC LIMIT ?"
            rows = db.execute(query, (bot.id, limit)).fetchall()
        return [
            dict(zip(("at", "cp", "quality_efficiency", "total_qp"), row, strict=True)) for row in rows[::-1]
        ]


def _hashed(token: str) -> str:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()
