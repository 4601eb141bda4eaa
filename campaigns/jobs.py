"""Queue, run and wait for jobs.

No broker is trusted to redeliver after a crash. Unfinished rows are sent again instead, so a
handler takes an id and must be safe to run twice.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, connection, transaction
from django.db.models import F, Model, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from campaigns import prepared
from campaigns.models import Job
from campaigns.transactions import writing

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 0.5
PRESUMED_DEAD_AFTER = timedelta(seconds=8)
RESEND_AFTER = timedelta(seconds=30)
MAX_ATTEMPTS = 5

Progress = Callable[[float], None]
Handler = Callable[[Any, Progress], None]


@dataclass(frozen=True)
class Task:
    model: type[Model]
    label: str
    handler: Handler


_tasks: dict[str, Task] = {}


def register(name: str, model: type[Model], label: str, handler: Handler) -> None:
    """`name` is stored in rows, so it must not change. `{}` in the label is the subject."""
    _tasks[name] = Task(model, label, handler)


def of(name: str, subject: Model) -> QuerySet[Job]:
    return Job.objects.filter(task=name, subject=subject.pk)


def enqueue(campaign_id: int, name: str, subject: Model, delay: float = 0) -> None:
    """Queue a job, unless the same one is already waiting. Call it in the change's transaction."""
    label = _tasks[name].label.format(subject)
    # Updating a waiting job locks it, so that no worker runs it before this change is committed.
    if not _relabel_waiting(name, subject.pk, label):
        due_at = timezone.now() + timedelta(seconds=delay)
        job = Job(
            campaign_id=campaign_id, task=name, subject=subject.pk, label=label, due_at=due_at
        )
        Job.objects.bulk_create([job], ignore_conflicts=True)
    if not delay:
        hurry(of(name, subject))


def ensure(campaign_id: int, name: str, subject: Model) -> None:
    """Have stale figures recomputed now, but do not start a failed job over and over."""
    if of(name, subject).exists():
        hurry(of(name, subject))
    else:
        enqueue(campaign_id, name, subject)


def retry(job: Job) -> None:
    with writing():
        subject = _tasks[job.task].model._default_manager.filter(pk=job.subject).first()
        job.delete()
        if subject:
            enqueue(job.campaign_id, job.task, subject)


def hurry(jobs: QuerySet[Job]) -> None:
    """Send the queued ones among these jobs now, without their delay."""
    if unsent := list(jobs.filter(state=Job.State.QUEUED, touched_at=None)):
        with writing():
            now = timezone.now()
            jobs.filter(state=Job.State.QUEUED).update(due_at=now, touched_at=now)
            # If the broker is down the change still stands, and a sweep sends the job later.
            transaction.on_commit(lambda: _send(unsent), robust=True)


def sweep(*, after_restart: bool = False) -> None:
    """Send the jobs that have come due, whose message was lost, or whose runner died."""
    now = timezone.now()
    lost = Q() if after_restart else Q(touched_at=None) | Q(touched_at__lt=now - RESEND_AFTER)
    waiting = Job.objects.filter(lost, state=Job.State.QUEUED, due_at__lte=now)
    if due := [*waiting, *Job.objects.filter(_abandoned())]:
        waiting.filter(pk__in=[job.pk for job in due]).update(touched_at=now)
        _send(due)


def run(job_id: int) -> bool:
    """Run a job unless it is done or another process has it. Return whether it ran."""
    row = Job.objects.filter(pk=job_id)
    with writing():
        free = row.filter(Q(state=Job.State.QUEUED) | _abandoned())
        running = {"state": Job.State.RUNNING, "touched_at": timezone.now()}
        if not free.update(attempts=F("attempts") + 1, **running):
            return False
        job = row.get()
    earlier_failures = Job.objects.filter(
        task=job.task, subject=job.subject, state=Job.State.FAILED
    )
    try:
        if job.attempts > MAX_ATTEMPTS:
            raise RuntimeError("it was cut short every time, perhaps for lack of memory")
        _perform(job)
    except Exception as error:
        logger.exception("Job failed: %s", job)
        with writing():
            earlier_failures.delete()
            row.update(state=Job.State.FAILED, error=str(error) or type(error).__name__)
    else:
        with writing():
            (row | earlier_failures).delete()
    return True


def wait(jobs: QuerySet[Job]) -> None:
    """Return once these jobs have ended. Those that no worker takes in time are run here."""
    awaited = Job.objects.filter(pk__in=list(jobs.values_list("pk", flat=True)))
    hurry(awaited)
    patience_ends = time.monotonic() + settings.JOB_GRACE_SECONDS
    while unfinished := list(awaited.exclude(state=Job.State.FAILED).values_list("pk", flat=True)):
        if time.monotonic() < patience_ends or not any(map(run, unfinished)):
            time.sleep(0.02)


@prepared.update
def _relabel_waiting(name: str, subject: int, label: str) -> prepared.Change:
    return Job.objects.filter(task=name, subject=subject, state=Job.State.QUEUED), {"label": label}


def _abandoned() -> Q:
    return Q(state=Job.State.RUNNING, touched_at__lt=timezone.now() - PRESUMED_DEAD_AFTER)


def _send(jobs: list[Job]) -> None:
    # By name: the Celery app belongs to the project package, and is slow to import.
    run_job = import_string("juryroom.celery.run_job")
    for job in jobs:
        run_job.delay(job.pk)


def _perform(job: Job) -> None:
    registered = _tasks[job.task]
    try:
        subject = registered.model._default_manager.get(pk=job.subject)
    except ObjectDoesNotExist:
        return  # discarded while it waited
    with _heartbeat(job) as progress:
        registered.handler(subject, progress)


@contextmanager
def _heartbeat(job: Job) -> Iterator[Progress]:
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(HEARTBEAT_SECONDS):
            # A missed beat at worst has the job run twice.
            with suppress(DatabaseError):
                row = Job.objects.filter(pk=job.pk)
                row.update(touched_at=timezone.now(), progress=job.progress)
        connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield lambda share: setattr(job, "progress", share)
    finally:
        ended.set()
