"""A loaded campaign with a client for each of its people, all inside the test's own process."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from rest_framework.test import APIClient

from juryroom.campaign_file.loading import credentials, finish_jobs, load_campaign
from juryroom.campaign_file.sources import open_folder


def api_client(token):
    return APIClient(headers={"Authorization": f"Bearer {token}"})


def as_file(name, content):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def content_of(response):
    return b"".join(response.streaming_content) if response.streaming else response.content


class Judge:
    def __init__(self, name, link, token):
        self.name, self.link, self.token, self.api = name, link, token, api_client(token)

    def borrow(self, count=10, **more):
        response = self.api.post("/api/v1/assignments/", {"count": count, **more}, format="json")
        assert response.status_code == 200, response.content
        return response.json()["assignments"]

    def put(self, assignment, rating=None, **more):
        ratings = (
            {} if rating is None else {"ratings": dict.fromkeys(assignment["criteria"], rating)}
        )
        path = f"/api/v1/assignments/{assignment['id']}/judgment/"
        return self.api.put(path, ratings | more, format="json")

    def sync(self, **fields):
        response = self.api.post("/api/v1/sync/", fields, format="json")
        assert response.status_code == 200, response.content
        return response.json()

    def rate(self, rating_of, count=None, **more):
        """Rate `count` items, or all that there are, and return their texts."""
        texts = []
        while len(texts) != count:
            wanted = 50 if count is None else min(50, count - len(texts))
            if not (lent := self.borrow(wanted, **more)[:wanted]):
                break
            answers = [
                {
                    "assignment": each["id"],
                    "ratings": dict.fromkeys(each["criteria"], rating_of(each["item"]["text"])),
                }
                for each in lent
            ]
            assert all(each["stored"] for each in self.sync(count=0, answers=answers)["answers"])
            texts += [each["item"]["text"] for each in lent]
        return texts


class Cast:
    def __init__(self, campaign_file, organiser=None):
        self.file = campaign_file
        self.campaign, self.notes = load_campaign(open_folder(campaign_file), organiser)
        finish_jobs(self.campaign)
        issued = credentials(self.campaign)
        self.api = api_client(issued["organiser"]["token"])
        self.browser = Client()
        self.browser.post(issued["organiser"]["link"])
        self.judges = [Judge(**judge) for judge in issued["judges"]]
        self.judge = self.judges[0] if self.judges else None
        self.root = f"/campaigns/{self.campaign.slug}/"

    @property
    def track(self):
        return self.campaign.tracks.earliest("id")

    @property
    def panel(self):
        return self.track.panels.earliest("id")

    def call(self, method, path, data=None, format="json", expect=None):
        """The organiser's API, below the campaign's own address."""
        send = getattr(self.api, method)
        url = f"/api/v1{self.root}{path}"
        response = send(url, data) if method == "get" else send(url, data, format=format)
        assert response.status_code in ([expect] if expect else [200, 201, 204]), response.content
        is_json = response.get("Content-Type", "").split(";")[0] == "application/json"
        return response.json() if is_json else content_of(response)

    def upload(self, path, file, content, expect=None, **fields):
        return self.call(
            "post", path, {"file": as_file(file, content), **fields}, "multipart", expect
        )

    def page(self, path=""):
        """An organiser's page, once the jobs that it starts are done."""
        from campaigns import jobs

        self.browser.get(self.root + path)
        jobs.wait(self.campaign.jobs.all())
        response = self.browser.get(self.root + path)
        assert response.status_code == 200
        return content_of(response).decode()

    def report(self):
        return self.call("get", "report.json")

    def criterion(self):
        return self.report()["tracks"][0]["panels"][0]["criteria"][0]

    def estimates(self):
        return {row["system"]: row for row in self.criterion()["systems"]}
