from django.db.models import F

from campaigns import prepared
from campaigns.models import Member, Track


def test_each_call_binds_its_own_values_to_sql_that_was_written_once(cast):
    built = []

    @prepared.select
    def named(names, campaign, *, limit):
        built.append(limit)
        members = Member.objects.filter(name__in=names, campaign=campaign, role="judge")
        return members.select_related("user")[:limit]

    calls = [
        (["judge-1", "judge-3"], 9),
        (["judge-2", "x' OR 1=1 --"], 9),
        (["judge-3"], 9),
        (["judge-2", "judge-3"], 1),
    ]
    for names, limit in calls:
        ours = named(names, cast.campaign.pk, limit=limit)
        theirs = Member.objects.filter(name__in=names)[:limit]
        assert [(each, each.user.date_joined) for each in ours] == [
            (each, each.user.date_joined) for each in theirs
        ]
    assert built == [9, 9, 1]


def test_updates_and_counts_bind_theirs_too(load):
    first, second = (load(slug, track="depth = 1").track for slug in ("first", "second"))
    deepen = prepared.update(
        lambda pk, more: (Track.objects.filter(pk=pk), {"depth": F("depth") + more})
    )
    deeper_than = prepared.count(lambda depth: Track.objects.filter(depth__gt=depth))
    assert [deepen(first.pk, 2), deepen(second.pk, 5), deepen(0, 9)] == [1, 1, 0]
    assert [deeper_than(depth) for depth in (2, 3, 6)] == [2, 1, 0]
