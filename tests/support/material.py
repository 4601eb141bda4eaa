"""Small campaigns of our own, written to a folder, and where the public data is if it is there."""

import io
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared" / "data"
EXAMPLE = ROOT / "examples" / "arc-a3" / "campaign.toml"

TEXTS = {
    "pumps.txt": (
        "A heat pump moves warmth from the cold air into the house. "
        "Most heat pumps need a compressor and an expansion valve to do so.\n\n"
        "The compressor is the loudest part of the whole machine."
    ),
    "pipes.txt": (
        "Each valve is tested before the refrigerant goes in. "
        "A leaking valve lets the refrigerant escape, and the heat pump then runs badly."
    ),
}
LISTS = {
    "zephyrine.tsv": "Heat Pump\t9.875\nvalve\t8.125\nthe cold\t7\ncompressor\t6\nhouse\t5\n",
    "quillon.txt": "refrigerant\nheat pump\nVALVE\nwind turbine\n",
    "goldenrod.txt": "heat pump\ncompressor\nrefrigerant\nexpansion valve\nboiler\n",
}
CAMPAIGN = """\
slug = "{slug}"
title = "Heating"

[[corpora]]
name = "heating"
path = "corpus.zip"
language = "en"

[[judges]]
name = "judge-1"
expertise = "domain"

[[judges]]
name = "judge-2"

[[judges]]
name = "judge-3"

[[tracks]]
slug = "terms"
kind = "terms"
corpus = "heating"
references = ["goldenrod.txt"]
submissions = ["zephyrine.tsv", "quillon.txt"]
{track}
[[tracks.panels]]
slug = "terminology"
{panel}
"""


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def numbered_terms(start, stop):
    """A ranking that is not in alphabetical order."""
    return "".join(f"term {number * 7919 % 10007} {number}\n" for number in range(start, stop))


def write_campaign(folder, slug="heating", track="", panel="", **lists):
    """`lists` replaces a list's content, by its file's stem."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "corpus.zip").write_bytes(zipped(TEXTS))
    for name, content in LISTS.items():
        (folder / name).write_text(lists.get(Path(name).stem, content), encoding="utf-8")
    (folder / "campaign.toml").write_text(CAMPAIGN.format(slug=slug, track=track, panel=panel))
    return folder / "campaign.toml"


def shared(name):
    if not (SHARED / name).is_dir():
        pytest.skip(f"the public data set {name} is not in ../shared/data")
    return SHARED / name
