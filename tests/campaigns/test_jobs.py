from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import jobs, results, scores
from campaigns.models import Job, Result, Track
from campaigns.services import lists


@pytest.fixture
def runs(cast, monkeypatch):
    """The tracks that the task `note` has run on. It fails while the list holds "fail"."""
    done = []

    def note(track, progress):
        if "fail" in done:
            raise OSError("the disk is full")
        done.append(track.slug)

    monkeypatch.setitem(jobs._tasks, "note", jobs.Task(Track, "Noting {}", note))
    jobs.enqueue(cast.campaign.pk, "note", cast.track)
    return done


def test_a_job_queued_and_delivered_twice_runs_once(cast, runs):
    jobs.enqueue(cast.campaign.pk, "note", cast.track)
    job = Job.objects.get()
    assert [jobs.run(job.pk), jobs.run(job.pk)] == [True, False]
    assert runs == ["terms"]


def test_a_burst_of_judgments_queues_one_recomputation(cast):
    for assignment in cast.judge.borrow(5):
        cast.judge.put(assignment, 3)
    assert list(Job.objects.values_list("task", flat=True)) == ["figures"]


def test_a_failed_job_shows_its_reason_and_can_be_tried_again(cast, runs):
    runs.append("fail")
    assert "Noting Terms failed: the disk is full" in cast.page()
    runs.clear()
    cast.browser.post(f"{cast.root}jobs/{Job.objects.get().pk}/retry/")
    assert "failed" not in cast.page()
    assert runs == ["terms"]


def test_a_running_job_is_taken_over_only_once_its_runner_falls_silent(runs):
    Job.objects.update(state="running", touched_at=timezone.now())
    assert not jobs.run(Job.objects.get().pk)
    Job.objects.update(touched_at=timezone.now() - timedelta(minutes=1))
    assert jobs.run(Job.objects.get().pk)
    assert runs == ["terms"]


def test_a_job_that_keeps_killing_its_worker_fails_visibly(runs):
    Job.objects.update(attempts=jobs.MAX_ATTEMPTS)
    jobs.run(Job.objects.get().pk)
    assert (runs, "cut short" in Job.objects.get().error) == ([], True)


def test_a_slow_run_does_not_overwrite_figures_from_later_inputs(cast):
    now = timezone.now()
    computation = results.Computation("test", lambda track: track, lambda track: "new", None)
    computation.store(cast.track, "new", {"value": 2}, now)
    computation.store(cast.track, "old", {"value": 1}, now - timedelta(seconds=5))
    stored = computation.stored(cast.track)
    assert (stored.data, stored.stale) == ({"value": 2}, False)


def test_a_system_withdrawn_and_restored_during_a_run_is_scored(cast):
    system = cast.track.systems.first()

    def compute_while_withdrawn(*arguments):
        lists.change_system(system, withdrawn=True)
        data = scores.SCORES.compute(*arguments)
        lists.change_system(system, withdrawn=False)
        return data

    Result.objects.all().delete()
    replace(scores.SCORES, compute=compute_while_withdrawn).run(cast.track, lambda _: None)
    scored = scores.SCORES.fresh(cast.track).data["results"]
    assert system.name in {row["system"] for row in scored}
