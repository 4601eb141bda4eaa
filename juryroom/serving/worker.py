"""The Celery worker that the launcher runs: the app, and the watch that it keeps on job rows."""

import logging
import os
import threading
import time

from celery import signals
from django.conf import settings
from django.db import close_old_connections

from juryroom.celery import app
from juryroom.serving.lifeline import exit_when_stdin_closes

__all__ = ["app"]

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
RETIRE_AFTER_IDLE_SECONDS = 10

_has_worked = threading.Event()
_just_worked = threading.Event()


@signals.worker_init.connect
def start_afresh(**_: object) -> None:
    exit_when_stdin_closes()
    if settings.BROKER_FOLDER:
        # Left while no worker ran. The job rows say what is still to do.
        for message in settings.BROKER_FOLDER.glob("*.msg"):
            message.unlink(missing_ok=True)


@signals.worker_ready.connect
def start_watch(**_: object) -> None:
    threading.Thread(target=_watch, daemon=True).start()


@signals.task_prerun.connect
def note_work(**_: object) -> None:
    _has_worked.set()
    _just_worked.set()


def _watch() -> None:
    from campaigns import jobs
    from campaigns.models import Job

    restarted, last_busy = True, time.monotonic()
    while True:
        try:
            jobs.sweep(after_restart=restarted)
            restarted = False
            if _just_worked.is_set() or Job.objects.exclude(state=Job.State.FAILED).exists():
                _just_worked.clear()
                last_busy = time.monotonic()
            elif _has_worked.is_set() and time.monotonic() - last_busy > RETIRE_AFTER_IDLE_SECONDS:
                # The launcher starts a fresh worker, which gives back the memory that the
                # numerical libraries and dictionaries took.
                os._exit(0)
        except Exception:
            logger.exception("Could not look for unfinished jobs")
            close_old_connections()
        time.sleep(SWEEP_SECONDS)
