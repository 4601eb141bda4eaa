"""The Celery app and its one task, which runs a job row."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "juryroom.settings")

app = Celery("juryroom")
app.config_from_object("django.conf:settings", namespace="CELERY")


@app.task(name="juryroom.run_job")
def run_job(job_id: int) -> None:
    from campaigns import jobs

    jobs.run(job_id)
