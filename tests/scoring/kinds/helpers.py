"""Short ways to read, score and show the lists of a kind."""

import pytest

from scoring.corpus.document import Document
from scoring.corpus.index import CorpusIndex, build_index
from scoring.errors import BadInput
from scoring.formats.reading import ReadOptions
from scoring.kinds.base import Listing, ScoreOptions, Setup


def read(kind, text, name="a.tsv", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return kind.read(data, name, ReadOptions(**options), ranking=kind.is_ranked)


def problems(kind, text, name="a.tsv", **options):
    with pytest.raises(BadInput) as refusal:
        read(kind, text, name, **options)
    return refusal.value.problems


def listing(kind, text, name="a.tsv"):
    return Listing(name.partition(".")[0], read(kind, text, name).records, kind.is_ranked)


def items(kind, text, name="a.tsv"):
    return kind.items(listing(kind, text, name), ScoreOptions(), next(iter(kind.units)))


def index_of(folder, documents, language="en"):
    folder.mkdir(exist_ok=True)
    build_index([Document(name, text) for name, text in documents.items()], language, folder)
    return CorpusIndex(folder)


def setup_of(kind, index=None, target_index=None):
    return Setup(ScoreOptions(), next(iter(kind.units)), index, target_index)
