"""Installs third-party servers into `.cache/`, and runs them on loopback."""

import hashlib
import os
import re
import signal
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import httpx
from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".cache" / "servers"
APPS = Path(__file__).with_name("apps")
NO_TELEMETRY = {"DO_NOT_TRACK": "1", "SCARF_ANALYTICS": "false"}
START_SECONDS = 600


@dataclass(frozen=True)
class Software:
    """Packages from conda-forge, and what that Node or Python then takes from npm or PyPI."""

    conda: str
    npm: str = ""
    compiled: str = ""  # the npm packages with native code that the server cannot start without
    pypi: str = ""

    @property
    def runtime(self) -> Path:
        return _folder(self.conda)

    @property
    def folder(self) -> Path:
        return _folder(self.npm or self.pypi or self.conda)

    @property
    def path(self) -> str:
        folders = self.folder / "node_modules/.bin", self.folder / "bin", self.runtime / "bin"
        return os.pathsep.join([*map(str, folders), os.environ["PATH"]])

    def install(self) -> None:
        CACHE.mkdir(parents=True, exist_ok=True)
        for folder, install in ((self.runtime, self._install_runtime), (self.folder, self._install_packages)):
            with FileLock(f"{folder}.lock"):
                if not (folder / "installed").exists():
                    install()
                    (folder / "installed").touch()

    def _install_runtime(self) -> None:
        self._fetch(
            "micromamba", "create", "-qy", "-p", self.runtime, "-c", "conda-forge", *self.conda.split()
        )

    def _install_packages(self) -> None:
        if self.pypi:
            self._fetch(
                "uv", "venv", "--quiet", "--clear", "--python", self.runtime / "bin/python", self.folder
            )
            self._fetch("uv", "pip", "install", "--quiet", "--python", self.folder, *self.pypi.split())
            return
        # Install scripts download binaries from all over, so none runs but the compiler's.
        options = "--ignore-scripts", "--legacy-peer-deps", "--no-audit", "--no-fund", "--loglevel=error"
        self._fetch("npm", "install", "--prefix", self.folder, *options, *self.npm.split())
        gyp = self.runtime / "lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js"
        for package in self.compiled.split():
            source = self.folder / "node_modules" / package
            self._fetch("node", gyp, "rebuild", "--silent", f"--nodedir={self.runtime}", "-C", source)

    def _fetch(self, *command: object) -> None:
        # This Node keeps libuv's headers apart from its own. Unoptimised code compiles far sooner.
        compiler = {"CPATH": str(self.runtime / "include"), "CFLAGS": "-O0 -w", "CXXFLAGS": "-O0 -w"}
        environment = os.environ | NO_TELEMETRY | compiler | {"PATH": self.path}
        subprocess.run(
            list(map(str, command)), cwd=CACHE, env=environment, check=True, stdout=subprocess.DEVNULL
        )

    def run(self, *command: object, home: Path, env: Mapping[str, str]) -> None:
        """Runs a command that prepares a server."""
        if self._start(command, home, env).wait():
            raise RuntimeError(f"{command[0]} failed:\n{_log_end(home)}")

    @contextmanager
    def running(self, *command: object, home: Path, env: Mapping[str, str], ready: str) -> Iterator[None]:
        """Runs a server until the block ends."""
        process = self._start(command, home, env)
        try:
            if not _comes_up(ready, process):
                raise RuntimeError(f"{command[0]} did not start:\n{_log_end(home)}")
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def _start(self, command: tuple[object, ...], home: Path, env: Mapping[str, str]) -> subprocess.Popen:
        """The program is given none of the user's variables, keys or settings."""
        with (home / "server.log").open("ab") as log:
            return subprocess.Popen(
                list(map(str, command)),
                cwd=home,
                env={"PATH": self.path, "HOME": str(home), "LANG": "C.UTF-8", **_offline(), **env},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@cache
def _dead_end() -> socket.socket:
    """Holds a port that takes no connection."""
    held = socket.socket()
    held.bind(("127.0.0.1", 0))
    return held


def _offline() -> dict[str, str]:
    """Some outside calls have no switch, so they are sent to a proxy that refuses them."""
    proxy = f"http://127.0.0.1:{_dead_end().getsockname()[1]}"
    proxies = {"HTTP_PROXY": proxy, "HTTPS_PROXY": proxy, "NO_PROXY": "127.0.0.1,localhost"}
    return NO_TELEMETRY | proxies | {"NODE_USE_ENV_PROXY": "1"}


def _folder(packages: str) -> Path:
    name = re.split(r"\W", packages)[0]
    return CACHE / f"{name}-{hashlib.sha256(packages.encode()).hexdigest()[:8]}"


def _log_end(home: Path) -> str:
    return (home / "server.log").read_text(errors="replace")[-3000:]


def _comes_up(url: str, process: subprocess.Popen) -> bool:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if httpx.get(url, trust_env=False).is_success:
                return True
        time.sleep(0.5)
    return False
