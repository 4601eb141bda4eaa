"""Keep a panel's queue in step with its track's pool, and its head ready to lend."""

from campaigns import files, queries, results
from campaigns.models import Submission
from campaigns.transactions import writing
from judging.models import Item, Panel, Pool, Queue


def pool_fingerprint(panel: Panel, submissions: list[Submission] | None = None) -> str:
    track = panel.track
    counting = queries.counting_submissions(track) if submissions is None else submissions
    given = [(submission.pk, submission.ranked is not False) for submission in counting]
    return results.fingerprint(
        given, panel.unit_key, track.depth, track.corpus_id, track.target_corpus_id
    )


def stock_wanted(queue: Queue) -> int:
    """How many items to keep ready: few at first, to open at once, and more later."""
    return min(max(queue.offered, 300), 2_000)


def runs_low(queue: Queue) -> bool:
    return queue.prepared < min(queue.length, queue.offered + stock_wanted(queue) // 2)


def fill_queue(panel: Panel) -> None:
    refresh_queue(panel)
    prepare_items(panel.pk)


def refresh_queue(panel: Panel) -> None:
    """Start a new queue if the pool has changed. What was already offered stays in the sample."""
    import polars as pl

    from scoring.pool import order_queue

    pool = _current_pool(panel)
    if Panel.objects.filter(pk=panel.pk, queue__pool=pool).exists():
        return
    ordered = order_queue(pl.read_parquet(pool.file, glob=False), panel.seed)
    with writing():
        panel = Panel.objects.select_for_update().get(pk=panel.pk)
        earlier = panel.queue
        # Either another run has done it, or the track has changed again and has its own job.
        if (earlier and earlier.pool == pool) or pool_fingerprint(panel) != pool.fingerprint:
            return
        if earlier:
            earlier.items.filter(position__gte=earlier.offered).delete()
        offered = pl.DataFrame(
            list(panel.items.values_list("pk", "key", "in_pool")),
            schema={"id": pl.Int64, "key": pl.String, "in_pool": pl.Boolean},
            orient="row",
        )
        now_in_pool = pl.col("key").is_in(ordered["key"].implode())
        for item_id, in_pool in offered.filter(pl.col("in_pool") != now_in_pool).drop("key").rows():
            Item.objects.filter(pk=item_id).update(in_pool=not in_pool)

        waiting = ordered.join(offered, on="key", how="anti", maintain_order="left")
        panel.queue = Queue.objects.create(panel=panel, pool=pool, length=waiting.height)
        with files.replacing(panel.queue.file) as file:
            waiting.write_parquet(file, compression="lz4", row_group_size=20_000)
        panel.save(update_fields=["queue"])


def prepare_items(panel_id: int) -> None:
    """Give the next items of the queue their rows, with all that a judge will be shown."""
    import polars as pl

    panel = Panel.objects.select_related("track", "queue__pool__corpus").get(pk=panel_id)
    queue = panel.queue
    if queue is None:
        return
    end = min(queue.length, queue.offered + stock_wanted(queue))
    if end <= queue.prepared:
        return
    rows = pl.scan_parquet(queue.file, glob=False).slice(queue.prepared, end - queue.prepared)
    items = rows.collect()
    keys, draws = items["key"], items["overlap_draw"]
    shown = panel.track.rules.show(items.select("key", "text", "data"), queue.pool.setup(panel))
    with writing():
        panel = Panel.objects.select_for_update().get(pk=panel_id)
        untouched = Queue.objects.filter(pk=queue.pk, prepared=queue.prepared)
        if panel.queue_id == queue.pk and untouched.update(prepared=end):
            Item.objects.bulk_create(
                Item(
                    panel=panel,
                    queue=queue,
                    position=position,
                    key=key,
                    text=display["text"],
                    shown=display,
                    overlap_draw=draw,
                    wanted=panel.judges_wanted(draw),
                )
                for position, key, display, draw in zip(
                    range(queue.prepared, end), keys, shown, draws, strict=True
                )
            )


def _current_pool(panel: Panel) -> Pool:
    import scoring.pool

    track = panel.track
    submissions = queries.counting_submissions(track)
    fingerprint = pool_fingerprint(panel, submissions)
    if known := track.pools.filter(fingerprint=fingerprint).first():
        return known
    items = scoring.pool.build_pool(
        [
            track.rules.items(each.listing(), track.score_options, panel.unit_key)
            for each in submissions
        ]
    )
    pool = Pool(
        track=track,
        fingerprint=fingerprint,
        systems=[submission.system_id for submission in submissions],
        corpus_id=track.corpus_id,
        target_corpus_id=track.target_corpus_id,
        size=items.height,
    )
    with files.replacing(pool.file) as file:
        items.write_parquet(file, compression="lz4")
    with writing():
        Pool.objects.bulk_create([pool], ignore_conflicts=True)
    return track.pools.get(fingerprint=fingerprint)
