import pytest

from campaigns import tokens
from campaigns.models import Campaign, Submission, Token, Upload
from campaigns.services import people
from juryroom.campaign_file.loading import load_campaign
from juryroom.campaign_file.sources import open_folder
from scoring.errors import BadInput
from tests.support.cast import Cast, api_client, as_file
from tests.support.material import write_campaign, zipped


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def snapshot(cast, settings):
    files = {path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()}
    return cast.call("get", ""), cast.call("get", "tracks/"), Upload.objects.count(), files


def test_loading_again_changes_nothing_and_keeps_links_and_judgments(cast, settings):
    cast.judge.rate(lambda text: 4, count=2)
    before = snapshot(cast, settings)
    again = Cast(cast.file)
    assert snapshot(cast, settings) == before
    assert cast.judge.borrow(2) == again.judge.borrow(2)
    assert again.report()["tracks"][0]["panels"][0]["judgments"] == 2


def test_loading_again_adds_versions_and_deletes_nothing(cast):
    (cast.file.parent / "zephyrine.tsv").write_text("boiler\n")
    edit(cast.file, ', "quillon.txt"', "")
    edit(cast.file, '[[judges]]\nname = "judge-3"\n', "")
    Cast(cast.file)
    versions = Submission.objects.values_list("system__name", "version")
    assert list(versions) == [("zephyrine", 1), ("quillon", 1), ("zephyrine", 2)]
    assert cast.judges[2].borrow()


def test_loading_again_does_not_let_a_revoked_judge_back_in(cast):
    cast.call("delete", f"judges/{cast.campaign.judges.first().pk}/link/")
    assert [bool(judge.token) for judge in Cast(cast.file).judges] == [False, True, True]


def test_with_no_panel_every_judge_sits_on_one(load):
    file = load("first").file
    edit(file, '[[tracks.panels]]\nslug = "terminology"', "")
    edit(file, '"first"', '"second"')
    (panel,) = Cast(file).call("get", "tracks/terms/panels/")["panels"]
    assert (panel["state"], len(panel["progress"]["judges"]), panel["criteria"][0]["name"]) == (
        "open",
        3,
        "relevance",
    )


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('kind = "terms"', "kind = terms", 21, "invalid value"),
        ('kind = "terms"', 'kind = "poems"', 21, "Choose one of"),
        ('kind = "terms"', "deepth = 10", 21, "no such field"),
        ('kind = "terms"', "depth = 0", 21, "depth"),
        ('corpus = "heating"', 'corpus = "cooling"', 22, "no corpus “cooling”"),
        ('language = "en"', 'language = "English"', 7, "language code"),
        ('name = "judge-3"', 'name = "judge-1"', 16, "twice"),
        ('slug = "terminology"', 'slug = "terminology"\njudges = ["judge-9"]', 28, "no judge"),
        ('slug = "terminology"', 'slug = "terminology"\noverlap = 20', 28, "between 0 and 1"),
        ('"quillon.txt"', '"absent.txt"', None, "cannot be read"),
    ],
)
def test_a_bad_campaign_file_is_refused_by_line_and_changes_nothing(
    cast, settings, old, new, line, cause
):
    before = snapshot(cast, settings)
    (cast.file.parent / "zephyrine.tsv").write_text("boiler\n")
    edit(cast.file, 'title = "Heating"', 'title = "Changed"')
    edit(cast.file, old, new)
    with pytest.raises(BadInput) as refusal:
        load_campaign(open_folder(cast.file))
    (problem,) = refusal.value.problems
    assert (problem.line, cause in problem.cause) == (line, True), problem
    assert snapshot(cast, settings) == before


def test_an_alphabetical_list_loads_with_its_question_left_open(load):
    cast = load(quillon="".join(f"{letter}word\n" for letter in "abcdefghijkl"))
    assert "Is it ranked?" in cast.notes[0]
    assert "Is it ranked?" in cast.page()
    edit(cast.file, '"quillon.txt"', '{ path = "quillon.txt", ranked = false }')
    assert "Is it ranked?" not in Cast(cast.file).page()


def upload_zip(folder, organiser):
    archive = zipped({f"bundle/{path.name}": path.read_bytes() for path in folder.iterdir()})
    client = api_client(tokens.issue(organiser, Token.Purpose.API))
    return client.post(
        "/api/v1/load/", {"file": as_file("bundle.zip", archive)}, format="multipart"
    )


def test_a_campaign_can_be_uploaded_as_a_zip(load, tmp_path):
    write_campaign(tmp_path / "zip")
    assert upload_zip(tmp_path / "zip", people.first_organiser()).status_code == 201
    assert Campaign.objects.get().tracks.get().systems.count() == 2


@pytest.mark.parametrize(
    "path", ["{secret}", "../../secret.txt", "..\\\\..\\\\secret.txt", "C:/secret.txt"]
)
def test_no_path_in_an_uploaded_campaign_leads_outside_it(load, tmp_path, path):
    (tmp_path / "secret.txt").write_text("hidden\n")
    file = write_campaign(tmp_path / "zip")
    edit(file, "quillon.txt", path.format(secret=tmp_path / "secret.txt"))
    response = upload_zip(file.parent, people.first_organiser())
    assert (response.status_code, Campaign.objects.count()) == (400, 0)
    assert "outside the zip" in response.json()["detail"]


def test_an_upload_cannot_take_over_somebody_elses_campaign(load):
    cast = load()
    stranger = people.add_organiser(load("other").campaign, "another").user
    assert "Somebody else" in upload_zip(cast.file.parent, stranger).json()["detail"]


def test_loading_again_keeps_what_was_done_in_the_browser(cast):
    track, panel = "tracks/terms/", "tracks/terms/panels/terminology/"
    system = cast.call("get", track)["systems"][1]["id"]
    cast.call("patch", f"{track}systems/{system}/", {"name": "Team Q"})
    cast.upload(f"{track}submissions/", "later.txt", "boiler\n", name="zephyrine")
    cast.upload("corpora/", "new.txt", "Other texts.", language="en", name="heating")
    cast.call("patch", track, {"match": "lemma"})
    cast.call("patch", panel, {"judges": ["judge-1"], "budget_judgments": 1})
    cast.judge.rate(lambda text: 3)
    before = [cast.call("get", path) for path in (track, panel, "corpora/")]
    assert Cast(cast.file).notes == ["The panel “Terminology” stays closed: its budget is spent."]
    assert [cast.call("get", path) for path in (track, panel, "corpora/")] == before

    (cast.file.parent / "quillon.txt").write_text("fan\n")
    edit(cast.file, 'kind = "terms"', "depth = 3")
    after = Cast(cast.file).call("get", track)
    assert (after["depth"], after["match"]) == (3, "lemma")
    assert [(each["name"], each["version"]) for each in after["systems"]] == [
        ("zephyrine", 2),
        ("Team Q", 2),
    ]
    edit(cast.file, "depth = 3", "")
    assert Cast(cast.file).call("get", track)["depth"] is None
