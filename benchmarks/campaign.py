"""Time a term campaign on a real server, beside Label Studio in the same run.

    uv run python -m benchmarks.campaign [--label-studio PATH]

PATH is the `label-studio` executable, installed in an environment of its own. It is measured by
../shared/tools/label_studio_baseline.py.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tests.support.material import ROOT
from tests.support.server import Client, Installation

BASELINE = ROOT.parent / "shared" / "tools" / "label_studio_baseline.py"
CAMPAIGN = "campaigns/bench/"
TRACK = f"{CAMPAIGN}tracks/terms/"
JUDGES = 20
IDLE_SECONDS = 30


def make_material(lines: int) -> tuple[bytes, bytes, bytes]:
    """A corpus with Zipfian words, a ranked list of its n-grams, and a reference list."""
    chance = random.Random(lines)
    syllables = [first + second for first in "bdfgklmnprstv" for second in "aeiou"]
    vocabulary = ["".join(chance.choices(syllables, k=chance.randint(1, 4))) for _ in range(20_000)]
    weights = [1 / rank for rank in range(1, len(vocabulary) + 1)]
    words = chance.choices(vocabulary, weights, k=max(2 * lines, 20_000))
    sentences = (" ".join(words[at : at + 20]).capitalize() for at in range(0, len(words), 20))
    terms: dict[str, None] = {}
    while len(terms) < lines:
        start = chance.randrange(len(words))
        terms[" ".join(words[start : start + chance.randint(1, 4)])] = None
    ranking = "".join(f"{term}\t{lines - rank}\n" for rank, term in enumerate(terms))
    reference = "\n".join(chance.sample(list(terms), lines // 20))
    return ". ".join(sentences).encode(), ranking.encode(), reference.encode()


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return round(time.perf_counter() - started, 2)


def memory_mb(installation: Installation) -> int:
    """Resident memory of every process, shared pages counted in each."""
    return sum(process.memory_info().rss for process in installation.processes()) // 10**6


def one_by_one(client: Client) -> int:
    """Label Studio's own cycle: fetch the next item, then save its rating."""
    (lent, *_) = client.call("POST", "assignments/", {"count": 1})["assignments"]
    client.call("PUT", f"assignments/{lent['id']}/judgment/", {"ratings": {"relevance": 3}})
    return 1


def as_the_page_does(client: Client) -> int:
    """One call for each answer, which also keeps 40 items in hand and brings the progress."""
    held = vars(client).get("held", [])
    answers = [{"assignment": each, "ratings": {"relevance": 3}} for each in held[:1]]
    asked = {"panel": "terminology", "count": 40, "have": held[1:], "answers": answers}
    vars(client)["held"] = [
        each["id"] for each in client.call("POST", "sync/", asked)["assignments"]
    ]
    return len(answers)


def in_tens(client: Client) -> int:
    lent = client.call("POST", "assignments/", {"count": 10})["assignments"]
    answers = [{"assignment": each["id"], "ratings": {"relevance": 3}} for each in lent]
    stored = client.call("POST", "sync/", {"count": 0, "answers": answers})["answers"]
    return sum(each["stored"] for each in stored)


def throughput(
    clients: list[Client], cycle: Callable[[Client], int], duration: float
) -> tuple[int, float]:
    def work(client: Client) -> int:
        done = 0
        while time.perf_counter() < started + duration:
            done += cycle(client)
        return done

    started = time.perf_counter()
    with ThreadPoolExecutor(len(clients)) as pool:
        done = sum(pool.map(work, clients))
    return done, round(done / (time.perf_counter() - started), 1)


def page_weight_kb(installation: Installation, judge: dict[str, str]) -> dict[str, float]:
    """The judging page with all that it loads, and its first 40 items."""

    def fetch(path: str, encoding: str, body: str | None = None) -> bytes:
        headers = {
            "Accept-Encoding": encoding,
            "Authorization": f"Bearer {judge['token']}",
            "Content-Type": "application/json",
        }
        connection = HTTPConnection("127.0.0.1", installation.port)
        connection.request("POST" if body else "GET", path, body, headers)
        return connection.getresponse().read()

    page = urlsplit(judge["link"]).path
    paths = [page, *set(re.findall(r'"(/static/[^"]+)"', fetch(page, "identity").decode()))]
    items = json.dumps({"panel": "terminology", "count": 40})
    weights = {}
    for name, encoding in (("plain", "identity"), ("sent", "gzip")):
        weights[f"page_{name}_kb"] = sum(len(fetch(path, encoding)) for path in paths) / 1000
        weights[f"first_items_{name}_kb"] = len(fetch("/api/v1/sync/", encoding, items)) / 1000
    return weights


def measure(folder: Path, lines: int, duration: float) -> dict[str, Any]:
    corpus, ranking, reference = make_material(lines)
    (folder / "run.tsv").write_bytes(ranking)
    (folder / "gold.txt").write_bytes(reference)
    with Installation(folder) as installation:
        figures: dict[str, Any] = {"first_start_s": seconds(installation.start)}
        api = installation.client(installation.json("link")["token"])
        time.sleep(2)
        figures["idle_at_start_mb"] = memory_mb(installation)
        api.call("POST", "campaigns/", {"slug": "bench", "title": "Benchmark"})
        api.upload(f"{CAMPAIGN}corpora/", "texts.txt", corpus, name="texts", language="en")
        api.call("POST", f"{CAMPAIGN}tracks/", {"slug": "terms", "corpus": "texts"})
        api.upload(f"{TRACK}references/", "gold.txt", reference)

        def read_and_score() -> None:
            api.upload(f"{TRACK}submissions/", "run.tsv", ranking)
            (result,) = api.call("GET", f"{TRACK}scores/")["results"]
            assert result["metrics"]["submitted"] == lines

        figures["read_and_score_api_s"] = seconds(read_and_score)
        files = ["--reference", folder / "gold.txt", folder / "run.tsv"]
        figures["read_and_score_command_s"] = seconds(
            lambda: installation.json("score", "terms", *files)
        )
        names = [f"judge-{number}" for number in range(JUDGES)]
        judges = [api.call("POST", f"{CAMPAIGN}judges/", {"name": name}) for name in names]
        figures["open_panel_s"] = seconds(lambda: api.call("POST", f"{TRACK}panels/", {}))

        clients = [installation.client(judge["token"]) for judge in judges]
        single, figures["judgments_per_s"] = throughput(clients, one_by_one, duration)
        batched, figures["judgments_per_s_in_tens"] = throughput(clients, in_tens, duration / 2)
        paged, figures["judgments_per_s_as_the_page"] = throughput(
            clients, as_the_page_does, duration / 2
        )
        api = installation.client(api.token)
        figures["report_s"] = seconds(lambda: api.call("GET", f"{CAMPAIGN}report.html"))
        figures["export_s"] = seconds(lambda: api.call("GET", f"{CAMPAIGN}judgments.csv"))
        figures["judgments"] = api.call("GET", f"{CAMPAIGN}judgments.csv").count(b"\n") - 1
        assert figures["judgments"] == single + batched + paged, "acknowledged and stored differ"
        names.append("newcomer")
        newcomer = api.call("POST", f"{CAMPAIGN}judges/", {"name": "newcomer"})
        api.call("PATCH", f"{TRACK}panels/terminology/", {"judges": names})
        figures |= page_weight_kb(installation, newcomer)
        time.sleep(IDLE_SECONDS)
        return figures | {"idle_after_work_mb": memory_mb(installation)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--label-studio")
    parser.add_argument("--lines", type=int, default=100_000)
    parser.add_argument("--seconds", type=float, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report = {"juryroom": (ours := measure(Path(folder), options.lines, options.seconds))}
    if options.label_studio:

        def peer(items: int, raters: int, duration: float) -> dict[str, Any]:
            sizes = [f"--items={items}", f"--raters={raters}", f"--seconds={duration}"]
            command = [sys.executable, str(BASELINE), options.label_studio, *sizes]
            return json.loads(subprocess.check_output(command))

        # It rates faster on a small project, so its rate is taken there.
        importing, rating = peer(options.lines, 1, 1), peer(10_000, JUDGES, options.seconds)
        report["label_studio"] = {"importing": importing, "rating": rating}
        report["times_faster"] = {
            "read_and_score": round(importing["import_s"] / ours["read_and_score_api_s"], 1),
            "judgments_per_s": round(ours["judgments_per_s"] / rating["judgments_per_s"], 1),
        }
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()
