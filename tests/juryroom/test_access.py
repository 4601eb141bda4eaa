"""Every route, every method, every role. A route that this file does not know fails it."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone

from campaigns import tokens
from campaigns.models import Job, Token
from campaigns.services import people
from tests.support.cast import api_client

ANYBODY = {"healthz", "signed-out", "sign-out"}
BY_LINK = {"sign-in", "judge", "marking"}  # the token in the path decides: see test_tokens.py
ANY_ORGANISER_PAGES = {"campaigns", "account", "load"}
ANY_JUDGE_API = {"api-sync", "api-assignments", "api-own-judgments", "api-welcome"}
OWN_JUDGE_API = {"api-judgment", "api-context", "api-own-marking"}
# The rest belong to one campaign's organisers. Each is listed with what its `pk` is.
OWN_PAGES = {
    "": "campaign campaign-settings organisers jobs new-corpus new-track judges judge-links "
    "judgments-csv report-html report-json track track-settings delete-track scores outcomes "
    "upload-lists uploads panels new-panel panel panel-state panel-settings panel-results "
    "panel-remarks new-criterion criterion compare changes types terminology corpus-index export "
    "entry markings plan automatic pool-file",
    "job": "retry-job",
    "corpus": "corpus mark-sample remove-corpus corpus-texts document",
    "upload": "read-again original-file",
    "system": "system",
    "reference": "reference enrich",
    "judge": "quota",
}
OWN_API = {
    "": "api-campaign api-jobs api-corpora api-tracks api-track api-submissions api-references "
    "api-scores api-outcomes api-judges api-judgments-csv api-panels api-panel api-panel-results "
    "api-report-html api-report-json api-comparison api-changes api-combinations "
    "api-terminology api-export api-decisions api-markings api-plan api-pool-file api-automatic",
    "automatic": "api-automatic-judge",
    "combination": "api-combination",
    "corpus": "api-corpus api-texts",
    "system": "api-system",
    "reference": "api-reference api-enrichment",
    "judge": "api-judge-link api-quota",
}
ACCOUNT_TOKENS = {"organiser's token", "other organiser's token"}
QUERIES = {"entry": "?key=valve"}
METHODS = ("get", "post", "put", "patch", "delete")


def by_route(table):
    return {route: owner for owner, routes in table.items() for route in routes.split()}


PK_OF = by_route(OWN_PAGES) | by_route(OWN_API) | {"api-own-marking": "marking"}
ADMITTED = {
    route: roles
    for group, roles in [
        (ANY_ORGANISER_PAGES, {"organiser", "other organiser"}),
        (["api-load"], ACCOUNT_TOKENS),
        (["api-campaigns"], {*ACCOUNT_TOKENS, "token for another campaign"}),
        (ANY_JUDGE_API, {"judge", "other judge", "judge elsewhere"}),
        (OWN_JUDGE_API, {"judge"}),
        (by_route(OWN_PAGES), {"organiser"}),
        (by_route(OWN_API), {"organiser's token"}),
    ]
    for route in group
}


def routes():
    known = get_resolver().reverse_dict
    return {name: known[name][0][0][1] for name in known if isinstance(name, str)}


def arguments_in(cast):
    track = cast.track
    job = Job.objects.create(
        campaign=cast.campaign,
        task="score",
        subject=track.pk,
        state="failed",
        due_at=timezone.now(),
    )
    pks = {
        "job": job.pk,
        "corpus": track.corpus_id,
        "upload": track.uploads.first().pk,
        "system": track.systems.first().pk,
        "reference": track.references.first().pk,
        "judge": cast.campaign.judges.first().pk,
        "combination": cast.call("post", "tracks/terms/combinations/", {"method": "union"})["id"],
        "automatic": cast.upload(
            "tracks/terms/panels/terminology/automatic/",
            "model.csv",
            "item,value\nvalve,4\n",
            name="model",
        )["id"],
        "marking": cast.call("post", "tracks/terms/markings/", {"judge": "judge-1"})["id"],
        None: cast.judge.borrow(1)[0]["id"],
    }
    slugs = {"campaign": cast.campaign.slug, "track": "terms", "panel": "terminology"}
    return slugs | {"name": "relevance", "position": 0, "suffix": "csv"}, pks


def url_of(route, named, pks):
    known = named | {"pk": pks.get(PK_OF.get(route))}
    return reverse(route, kwargs={name: known[name] for name in routes()[route]}) + QUERIES.get(
        route, ""
    )


def gets_in(client, url):
    """Whether any method gets past the guards. Whatever it changes is undone."""
    for method in METHODS:
        with transaction.atomic():
            body = (
                {"data": {"cannot_judge": True}, "content_type": "application/json"}
                if method == "put"
                else {}
            )
            response = getattr(client, method)(url, **body)
            transaction.set_rollback(True)
        assert response.status_code < 500
        turned_away = response.get("Location") == reverse("signed-out")
        if response.status_code not in (401, 403, 404, 405) and not turned_away:
            return True
    return False


def test_every_route_is_known_here():
    assert set(routes()) == set(ADMITTED) | ANYBODY | BY_LINK


def test_each_route_admits_only_its_roles(load):
    cast = load()
    stranger = people.add_organiser(load("first").campaign, "another").user
    other = load("other", organiser=stranger)
    revoked = tokens.issue(people.first_organiser(), Token.Purpose.API)
    tokens.revoke(Token.objects.filter(pk=Token.objects.latest("id").pk))
    judge_with_session = Client()
    judge_with_session.force_login(cast.campaign.judges.first().user)
    roles = {
        "anonymous": Client(),
        "organiser": cast.browser,
        "organiser's token": api_client(tokens.issue(people.first_organiser(), Token.Purpose.API)),
        "revoked token": api_client(revoked),
        "token for another campaign": load("first").api,
        "other organiser": other.browser,
        "other organiser's token": api_client(tokens.issue(stranger, Token.Purpose.API)),
        "judge": cast.judge.api,
        "judge with a session": judge_with_session,
        "other judge": cast.judges[1].api,
        "judge elsewhere": other.judge.api,
    }
    named, pks = arguments_in(cast)
    admitted = {
        route: {
            role for role, client in roles.items() if gets_in(client, url_of(route, named, pks))
        }
        for route in ADMITTED
    }
    assert admitted == ADMITTED


def test_an_id_from_another_campaign_is_not_found_through_ones_own(load):
    cast, other = load(), load("other")
    (named, _), (_, foreign) = arguments_in(cast), arguments_in(other)
    reached = [
        route
        for route, owner in PK_OF.items()
        if owner
        and gets_in(
            cast.api if route.startswith("api") else cast.browser, url_of(route, named, foreign)
        )
    ]
    assert reached == []


@pytest.mark.parametrize("field", ["revoke", "replace"])
def test_a_form_cannot_touch_another_campaigns_judge(load, field):
    cast, other = load(), load("other")
    response = cast.browser.post(
        cast.root + "judges/links/", {field: other.campaign.judges.first().pk}
    )
    assert (response.status_code, len(other.judge.borrow(1))) == (404, 1)


def test_forms_need_their_csrf_token(cast):
    forger = Client(enforce_csrf_checks=True)
    forger.cookies = cast.browser.cookies
    assert forger.post(cast.root + "settings/", {"title": "Taken"}).status_code == 403


def test_a_link_opens_only_its_own_judges_marking(cast):
    asked = cast.call("post", "tracks/terms/markings/", {"judge": "judge-1"})
    pages = [Client().get(f"{judge.link}markings/{asked['id']}/") for judge in cast.judges[:2]]
    assert [page.status_code for page in pages] == [200, 404]
