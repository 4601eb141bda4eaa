"""This app's jobs."""

from campaigns import comparison, jobs, scores
from campaigns.models import Corpus, Track, Upload
from campaigns.services import corpora, lists

jobs.register("read-corpus", Corpus, "Reading the corpus “{}”", corpora.read_corpus)
jobs.register("read-list", Upload, "Reading “{}”", lambda upload, _: lists.read_upload(upload))
jobs.register("score", Track, "Scoring “{}”", scores.SCORES.run)
jobs.register("compare", Track, "Comparing the lists of “{}”", comparison.COMPARISON.run)
