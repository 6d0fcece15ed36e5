"""Installs third-party widgets into `.cache/`, and serves them."""

import hashlib
import os
import shutil
import socket
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from benchmarks.widgets.script import Script
from benchmarks.widgets.server import PAGES, Server

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".cache" / "widgets"
APPS = Path(__file__).with_name("apps")
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "SCARF_ANALYTICS": "false",
    "GRADIO_ANALYTICS_ENABLED": "False",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "TRACELOOP_TELEMETRY": "false",
}
REACT = "react@18.3.1 react-dom@18.3.1"


def run(*command: object, folder: Path) -> None:
    subprocess.run(
        list(map(str, command)),
        cwd=folder,
        check=True,
        env=os.environ | NO_TELEMETRY,
        stdout=subprocess.DEVNULL,
    )


@dataclass(frozen=True)
class Packed:
    """An npm package that ships a bundle, which `pages/NAME.html` loads."""

    name: str
    packages: str

    def install(self, folder: Path) -> None:
        run("npm", "pack", "--silent", self.packages, folder=folder)
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")

    @contextmanager
    def serve(self, replies: Path) -> Iterator[str]:
        with self.server(Script.read(replies)).running() as server:
            yield server.url

    def server(self, script: Script) -> Server:
        folder = installed(self)
        shutil.copyfile(PAGES / f"{self.name}.html", draft := folder / f"index.{os.getpid()}")
        draft.replace(folder / "index.html")
        return Server(script, folder)


class Bundled(Packed):
    """npm packages that `apps/NAME.jsx` puts together."""

    def install(self, folder: Path) -> None:
        (folder / "package.json").write_text("{}")
        options = "--silent", "--ignore-scripts", "--legacy-peer-deps"
        run("npm", "install", *options, "esbuild@0.25.0", *self.packages.split(), folder=folder)

    def server(self, script: Script) -> Server:
        folder = installed(self)
        for source in (f"{self.name}.jsx", "bot.js", "turns.js"):
            shutil.copy(APPS / source, folder)
        shutil.copyfile(PAGES / "bundle.html", folder / "index.html")
        options = "--bundle", "--minify", "--log-level=error", "--outfile=bundle.js", "--define:global=window"
        fonts = (f"--loader:.{kind}=file" for kind in ("woff2", "woff", "ttf", "svg"))
        run(folder / "node_modules/.bin/esbuild", f"{self.name}.jsx", *options, *fonts, folder=folder)
        return Server(script, folder)


@dataclass(frozen=True)
class App:
    """A PyPI package with a server of its own, which runs `apps/NAME_app.py`."""

    name: str
    packages: str
    arguments: str  # for the environment's Python

    def install(self, folder: Path) -> None:
        run(sys.executable, "-m", "venv", ".venv", folder=folder)
        run(folder / ".venv/bin/pip", "install", "--quiet", *self.packages.split(), folder=folder)

    @contextmanager
    def serve(self, replies: Path) -> Iterator[str]:
        folder = installed(self)
        shutil.copyfile(APPS / f"{self.name}_app.py", folder / "app.py")
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        environment = os.environ | NO_TELEMETRY | {"REPLIES": str(replies.resolve()), "PYTHONPATH": str(ROOT)}
        command = [folder / ".venv/bin/python", *self.arguments.format(port=port).split()]
        with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as process:
            try:
                _await_port(port, process)
                yield f"http://127.0.0.1:{port}/"
            finally:
                process.kill()


def installed(widget: Packed | App) -> Path:
    folder = CACHE / f"{widget.name}-{hashlib.sha256(widget.packages.encode()).hexdigest()[:8]}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "installed").exists():
            widget.install(folder)
            (folder / "installed").touch()
    return folder


def _await_port(port: int, process: subprocess.Popen) -> None:
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    raise RuntimeError(f"{process.args} ended with status {process.returncode}")


WIDGETS = {
    widget.name: widget
    for widget in (
        Packed("n8n", "@n8n/chat@1.37.0"),
        Packed("webchat", "botframework-webchat@4.18.1"),
        Packed("deep-chat", "deep-chat@2.4.2"),
        Packed("flowise", "flowise-embed@3.1.6"),
        App("gradio", "gradio==6.34.0", "app.py {port}"),
        App(
            "chainlit", "chainlit==2.12.0", "-m chainlit run app.py --headless --host 127.0.0.1 --port {port}"
        ),
        Bundled("chatui", f"@chatui/core@3.8.0 {REACT}"),
        Bundled(
            "chatscope", f"@chatscope/chat-ui-kit-react@2.1.1 @chatscope/chat-ui-kit-styles@1.4.0 {REACT}"
        ),
        Bundled("chatbotify", f"react-chatbotify@2.5.0 {REACT}"),
        Bundled("react-chat-widget", "react-chat-widget@3.1.4 react@17.0.2 react-dom@17.0.2"),
        Bundled("nlux", "@nlux/core@2.17.1 @nlux/themes@2.17.1"),
        Bundled("vue-advanced-chat", "vue-advanced-chat@2.1.2"),
        Bundled("quikchat", "quikchat@1.2.7"),
        App(
            "streamlit",
            "streamlit==1.69.0",
            "-m streamlit run app.py --server.headless=true --server.address=127.0.0.1 --server.port={port} "
            "--browser.gatherUsageStats=false",
        ),
        App("panel", "panel==1.9.6", "app.py {port}"),
        Bundled("carbon", f"@carbon/ai-chat@1.9.1 @carbon/web-components@2.69.0 {REACT}"),
        Bundled(
            "patternfly",
            f"@patternfly/chatbot@6.5.0 @monaco-editor/react@4.7.0 monaco-editor@0.54.0 {REACT}",
        ),
        Bundled("antd-x", f"@ant-design/x@2.9.0 @ant-design/x-markdown@2.9.0 antd@6.7.5 {REACT}"),
        Bundled("semi", f"@douyinfe/semi-ui@2.105.2 {REACT}"),
        App(
            "shiny",
            "shiny==1.8.0 shinychat==0.7.2",
            "-m shiny run --host 127.0.0.1 --port {port} --log-level warning app.py",
        ),
    )
}
