"""Run the web server and keep a Celery worker alive. This process never loads Django."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from juryroom import home
from juryroom.serving import web

WEB_THREADS = 8
EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
TO_STDERR = {"class": "logging.StreamHandler", "stream": "ext://sys.stderr"}


def claim(host: str, port: int) -> tuple[str, int]:
    """The address and port to serve on. Raises OSError if taken, as granian would share them."""
    family, *_, (address, *_) = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    # A server that was just killed takes a moment to let go.
    patience_ends = time.monotonic() + 1
    while True:
        try:
            with socket.create_server((address, port), family=family) as probe:
                return str(address), probe.getsockname()[1]
        except OSError:
            if time.monotonic() > patience_ends:
                raise
            time.sleep(0.1)


def serve(
    host: str, port: int, public_url: str, demo: bool, announce: Callable[[dict[str, Any]], None]
) -> None:
    """Serve until interrupted. `announce` gets the addresses and links once pages answer."""
    from granian.constants import Interfaces
    from granian.log import LogLevels
    from granian.server import Server

    local = EVERY_INTERFACE.get(host, host)
    folder = _share_data_folder()
    home.remember_address(folder, f"http://{f'[{local}]' if ':' in local else local}:{port}")
    if public_url:
        os.environ["JURYROOM_PUBLIC_URL"] = public_url
    if host in EVERY_INTERFACE:
        os.environ.setdefault("JURYROOM_ALLOWED_HOSTS", "*")

    welcome = _prepare(demo)
    home.remember_address(folder, welcome["url"])
    threading.Thread(target=keep_worker, daemon=True).start()
    threading.Thread(
        target=lambda: announce(_when_ready(local, port, welcome)), daemon=True
    ).start()
    Server(
        "juryroom.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        blocking_threads=WEB_THREADS,
        blocking_threads_idle_timeout=600,
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {name: dict(TO_STDERR) for name in ("console", "access")}},
        respawn_failed_workers=True,
    ).serve(target_loader=web.load_application)


def keep_worker() -> None:
    """Run a Celery worker, and another whenever it ends."""
    command = [sys.executable, "-m", "celery", "--app", "juryroom.serving.worker", "--quiet"]
    command += ["worker", "--pool=solo", "--without-gossip", "--without-mingle"]
    folder = _share_data_folder()
    # Django's checks would import every view into the worker.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    while True:
        started = time.monotonic()
        # In its own session, so that Ctrl-C reaches only the launcher, whose pipe then closes.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=sys.stderr, cwd=folder, start_new_session=True
        ) as worker:
            worker.wait()
        time.sleep(max(0, started + 2 - time.monotonic()))


def _share_data_folder() -> Path:
    folder = home.data_folder()
    os.environ["JURYROOM_HOME"] = str(folder)
    return folder


def _prepare(demo: bool) -> dict[str, Any]:
    """Migrate and make the first links, in a child whose memory is then given back."""
    command = [sys.executable, "-P", "-m", "juryroom.serving.welcome", *(["demo"] if demo else [])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        if child.wait():
            raise SystemExit(child.returncode)
    return dict(json.loads(output))


def _when_ready(host: str, port: int, welcome: dict[str, Any]) -> dict[str, Any]:
    while True:
        connection = HTTPConnection(host, port, timeout=5)
        try:
            connection.request("GET", "/healthz", headers={"Host": "localhost"})
            if connection.getresponse().status == 200:
                return welcome
        except OSError:
            pass
        finally:
            connection.close()
        time.sleep(0.05)
