"""Run a lesson for a whole class at once on a real JupyterHub, and measure what each learner uses.

python tools/try_hub.py [--learners 30] [--lesson 5] [--minutes 15]

It needs Linux and configurable-http-proxy. The hub listens on 127.0.0.1 alone, lives in a temporary
folder, and runs every server as you: it creates no accounts.
"""

import argparse
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import websocket

from course_utils.workspace.copying import copy_lessons, installed

HOST = "127.0.0.1"
ARRIVING_TOGETHER = 4  # servers start a few at a time; then everyone runs the lesson at once


@dataclass
class Client:
    """Requests to the hub's public port, with one token."""

    port: int
    token: str

    def ask(self, method: str, path: str, body: Any = None) -> Any:
        url, headers = f"http://{HOST}:{self.port}{path}", {"Authorization": f"token {self.token}"}
        request = Request(url, json.dumps(body).encode() if body else None, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=300) as reply:
            return json.loads(reply.read() or "null")


def settings(folder: Path, token: str) -> dict[str, Any]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server((HOST, 0))) for _ in range(3)]
        public, private, proxy = (f"http://{HOST}:{s.getsockname()[1]}" for s in sockets)
    scopes = ["admin:users", "admin:servers", "tokens"]
    return {
        "JupyterHub": {
            "bind_url": public,
            "hub_bind_url": private,
            "authenticator_class": "null",  # nobody can log in: only tokens work
            "spawner_class": "simple",
            "services": [{"name": "trial", "api_token": token}],
            "load_roles": [{"name": "trial", "services": ["trial"], "scopes": scopes}],
        },
        "ConfigurableHTTPProxy": {"api_url": proxy},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{folder}/{{username}}"},
        "Spawner": {
            "ip": HOST,
            "http_timeout": 300,
            # Kernels that start together can pick the same TCP port, so they use socket files.
            "args": ["--allow-root", "--KernelManager.transport=ipc"],
            "environment": {"OMP_NUM_THREADS": "1", "JUPYTER_RUNTIME_DIR": str(folder)},
        },
    }


@contextmanager
def running(folder: Path) -> Iterator[tuple[psutil.Process, Client]]:
    """A hub that answers. On leaving, it and every process that it started are ended."""
    config = settings(folder, token := secrets.token_hex())
    (folder / "hub.json").write_text(json.dumps(config))
    admin = Client(int(config["JupyterHub"]["bind_url"].split(":")[-1]), token)
    env = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "HOME": str(folder)}
    command, log = [sys.executable, "-m", "jupyterhub", "-f", "hub.json"], folder / "hub.log"
    with log.open("wb") as output:
        hub = psutil.Popen(
            command, cwd=folder, env=env, stdout=output, stderr=subprocess.STDOUT, process_group=0
        )
    try:
        while hub.poll() is None:
            with suppress(OSError):
                admin.ask("GET", "/hub/api/users")
                break
            time.sleep(0.5)
        else:
            sys.exit(f"JupyterHub did not start:\n{log.read_text()[-3000:]}")
        yield hub, admin
    finally:
        signal.alarm(0)
        with suppress(psutil.NoSuchProcess):
            hub.suspend()  # so that it starts nothing more
            family = [*hub.children(recursive=True), hub]
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            psutil.wait_procs(family, timeout=5)


@dataclass
class Learner:
    home: Path
    lesson: str
    client: Client
    kernel: str = ""
    failure: str = ""

    def arrive(self) -> None:
        """Get a folder of lessons, a server, a token of one's own, and a kernel."""
        name, admin = self.home.name, self.client
        copy_lessons(self.home)
        admin.ask("POST", user := f"/hub/api/users/{name}")
        admin.ask("POST", f"{user}/server")
        while (state := admin.ask("GET", user))["pending"]:
            time.sleep(0.5)
        if not state["server"]:
            raise RuntimeError("the server did not start")
        self.client = Client(admin.port, admin.ask("POST", f"{user}/tokens")["token"])
        opened = {"path": self.lesson, "type": "notebook", "kernel": {"name": "python3"}}
        self.kernel = self.client.ask("POST", f"/user/{name}/api/sessions", opened)["kernel"]["id"]

    def study(self) -> None:
        """Open the lesson, run each cell, and save: all through the proxy, as a browser does."""
        api = f"/user/{self.home.name}/api"
        file = self.client.ask("GET", f"{api}/contents/{self.lesson}")
        channel = websocket.create_connection(
            f"ws://{HOST}:{self.client.port}{api}/kernels/{self.kernel}/channels",
            header=[f"Authorization: token {self.client.token}"],
            socket=socket.create_connection((HOST, self.client.port)),
        )
        with closing(channel):
            execute(channel, f"import os; assert os.path.samefile('.', {str(self.home)!r})")
            for cell in file["content"]["cells"]:
                if cell["cell_type"] == "code":
                    cell["execution_count"] = execute(channel, cell["source"])
        self.client.ask("PUT", f"{api}/contents/{self.lesson}", file)

    def attempt(self, step: Callable[["Learner"], None]) -> None:
        try:
            if not self.failure:
                step(self)
        except Exception as error:
            self.failure = f"{step.__name__}: {type(error).__name__}: {error}"


def execute(channel: websocket.WebSocket, code: str) -> int:
    """Run one cell, and give its number. A cell that fails raises."""
    header = {"msg_id": secrets.token_hex(), "msg_type": "execute_request", "version": "5.3"}
    request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
    channel.send(json.dumps(request | {"content": {"code": code, "silent": False}}))
    while True:
        if isinstance(frame := channel.recv(), bytes):  # a widget's binary data
            continue
        message = json.loads(frame)
        content = message["content"]
        if content.get("execution_state") in ("restarting", "dead"):
            raise RuntimeError("the kernel died")
        if message["msg_type"] == "execute_reply":
            if content["status"] != "ok":
                raise RuntimeError(f"{content.get('ename')}: {content.get('evalue')} in {code}")
            return int(content["execution_count"])


def usage(processes: list[psutil.Process]) -> dict[str, float]:
    peaks = [Path(f"/proc/{p.pid}/status").read_text().split("VmHWM:")[1] for p in processes]
    return {
        "peak resident MiB": sum(int(peak.split()[0]) for peak in peaks) / 2**10,
        "proportional MiB": sum(p.memory_full_info().pss for p in processes) / 2**20,
        "CPU seconds": sum(sum(p.cpu_times()[:2]) for p in processes),
    }


def report(hub: psutil.Process, learners: list[Learner]) -> bool:
    """Print the failures and the measurements, while every kernel is still alive."""
    family = [p for p in [hub, *hub.children(recursive=True)] if p.status() != psutil.STATUS_ZOMBIE]
    owners = {process: process.environ().get("JUPYTERHUB_USER") for process in family}
    hosts = {c.laddr.ip for p in family for c in p.net_connections() if c.status == "LISTEN"}
    failures = [f"{each.home.name} failed to {each.failure}" for each in learners if each.failure]
    print(*failures, f"{len(failures)} of {len(learners)} learners failed.", sep="\n")
    print("Listening on:", *sorted(hosts))
    names = [each.home.name for each in learners if not each.failure]
    used = [usage([p for p in family if owners[p] == name]) for name in names]
    for measure, own in usage([p for p in family if not owners[p]]).items():
        values = [each[measure] for each in used] or [float("nan")]
        print(
            f"{measure}: median {median(values):.1f} a learner, most {max(values):.1f}; "
            f"hub and proxy {own:.1f}"
        )
    return not failures and hosts == {HOST}


def main() -> None:
    lessons = {int(name[:2]): name for name in installed()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=30, help="allow 400 MiB of memory for each")
    parser.add_argument("--lesson", type=int, default=5, choices=sorted(lessons))
    parser.add_argument("--minutes", type=float, default=15, help="give up after this long")
    arguments = parser.parse_args()
    if not (arguments.learners > 0 and arguments.minutes > 0):
        parser.error("--learners and --minutes must be above 0")
    if not shutil.which("configurable-http-proxy"):
        parser.error("install configurable-http-proxy first, from npm or conda-forge")
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("Out of time. Allow more with --minutes."))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    signal.setitimer(signal.ITIMER_REAL, 60 * arguments.minutes)
    with (
        tempfile.TemporaryDirectory(prefix="hub-") as folder,
        ThreadPoolExecutor(ARRIVING_TOGETHER) as door,
        ThreadPoolExecutor(arguments.learners) as room,
        running(Path(folder)) as (hub, admin),  # it ends first, which frees any waiting thread
    ):
        homes = [Path(folder, f"learner{number + 1}") for number in range(arguments.learners)]
        learners = [Learner(home, lessons[arguments.lesson], admin) for home in homes]
        for pool, step in [(door, Learner.arrive), (room, Learner.study)]:
            start = time.monotonic()
            list(pool.map(Learner.attempt, learners, [step] * len(learners)))
            print(f"Time for all to {step.__name__}: {time.monotonic() - start:.0f} s", flush=True)
        passed = report(hub, learners)
    sys.exit(not passed)
