"""Small lists of relations, written inline as "source target [type]" with _ for a space."""

from scoring.formats.reading import ReadOptions
from scoring.kinds.base import Listing, ScoreOptions
from scoring.kinds.relations import Relations

KIND = Relations()


def listing(*relations, name="run", type_map=None):
    rows = ["source target type", *relations]
    data = "\n".join(rows).replace(" ", "\t").replace("_", " ").encode()
    records = KIND.read(data, f"{name}.tsv", ReadOptions(), ranking=False).records
    return Listing(name, records, type_map=type_map or {})


def score(given, wanted, match="", language="", **own):
    options = ScoreOptions(match, language=language, own=own)
    return KIND.score([listing(*given)], [listing(*wanted, name="gold")], options)


def counts(scores):
    return tuple(scores.results[0]["metrics"][name] for name in ("submitted", "expected", "found"))


def table(scores, name):
    return next(each["rows"] for each in scores.findings if each["name"] == name)
