import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.spelling import fold
from scoring.words import LANGUAGES, can_lemmatise, can_stem, lemma_keys, stem_keys

both = pytest.mark.parametrize("keys", [stem_keys, lemma_keys])


@both
@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "Wind  Turbines", "wind turbine"),
        ("fr-CA", "générateurs éoliens", "générateur éolien"),
        ("FR", "l’énergie", "L'énergies"),
        ("de", "Größen", "Größe"),
        ("el", "λόγους", "λόγος"),
    ],
)
def test_inflections_share_a_key(keys, language, one, other):
    assert len(set(keys([one, other], language))) == 1


@both
def test_punctuation_stays_significant(keys):
    terms = ["c", "c++", "c#", "ac/dc", "ac dc", "ac-dc", "%", ""]
    assert keys(terms, "en") == terms


def test_stems_join_derived_words_and_lemmas_join_irregular_ones():
    assert stem_keys(["connection", "mice"], "en") == ["connect", "mice"]
    assert lemma_keys(["connection", "mice"], "en") == ["connection", "mouse"]


@both
@settings(derandomize=True, deadline=None, max_examples=40)
@given(texts=st.lists(st.text(max_size=12), max_size=5))
def test_a_key_depends_only_on_its_own_folded_text(keys, texts):
    assert keys(texts, "en") == [keys([fold(text)], "en")[0] for text in texts]


@both
def test_an_unsupported_language_is_named(keys):
    with pytest.raises(ValueError, match="'zh'"):
        keys(["风"], "zh")


@pytest.mark.parametrize("can", [can_stem, can_lemmatise])
def test_support_is_told_by_language_code(can):
    assert all(map(can, ["fr", "FR", "fr-CA", "fr_CA", "nb", "no", "hr"]))
    assert not any(map(can, ["", "zh", "xx", "é"]))


def test_languages_are_listed_by_name():
    assert list(LANGUAGES.values()) == sorted(LANGUAGES.values())


def test_importing_loads_no_heavy_library():
    code = "import sys, scoring.words; print({'simplemma', 'Stemmer', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
