import os

from filelock import FileLock


def start_django() -> None:
    """Set Django up for a command, with the database migrated."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "juryroom.settings")
    import django
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    django.setup()
    # A command has no reason to leave its jobs to a worker that may not be running.
    settings.JOB_GRACE_SECONDS = 0
    with FileLock(settings.HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
