"""Bilingual terms: their files, their metrics and what judges get."""

from dataclasses import replace

import pytest

from scoring.kinds.base import ScoreOptions
from scoring.kinds.pairs import Pairs
from tests.scoring.kinds.helpers import index_of, items, listing, problems, read, setup_of

KIND = Pairs()
CLEAN = [("pale", "blade"), ("pale", "vane"), ("mât", "mast")]
GLOSSARY = "de,en,French\nBlatt,blade,pale\n,vane,pale\nMast,mast,mât\nNabe,,moyeu"


def tbx(*entries):
    sections = (
        "".join(
            f'<langSet xml:lang="{tag}">'
            + "".join(f"<tig><term>{term}</term></tig>" for term in terms.split())
            + "</langSet>"
            for tag, terms in entry.items()
        )
        for entry in entries
    )
    return f"<martif>{''.join(f'<termEntry>{each}</termEntry>' for each in sections)}</martif>"


def pairs(text, name, **options):
    return read(KIND, text, name, **options).records.select("source", "target").rows()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("pale\tblade\npale\tvane\nmât\tmast", "a.txt"),
        ("1,pale,blade,0.9\n2,pale,vane,0.5\n3,mât,mast,0.1", "a.csv"),
        ("Target;Source\nblade;pale\nvane;pale\nmast;mât", "a.csv"),
        (GLOSSARY, "a.csv"),
        ('{"pale": ["blade", "vane"], "mât": "mast"}', "a.json"),
        ('{"pairs": [["pale", "blade"], ["pale", "vane"], ["mât", "mast"]]}', "a.json"),
        ('[{"fr": "pale", "en": ["blade", "vane"]}, {"fr": "mât", "en": ["mast"]}]', "a.json"),
        ("Pairs:\n- **pale** → blade\n- pale: vane\n- mât -> mast – a tower", "a.txt"),
        ("| French | English |\n|---|---|\n|pale|blade|\n|pale|vane|\n|mât|mast|", "a.md"),
        (tbx({"en": "blade vane", "fr": "pale"}, {"fr-CA": "mât", "en-GB": "mast"}), "a.tbx"),
    ],
)
def test_shapes(text, name):
    assert pairs(text, name, language="fr", target_language="en") == CLEAN


def test_a_termbase_pairs_every_source_term_with_every_target_term():
    text = tbx({"fr": "a b", "en": "x y", "de": "z"}, {"fr": "c"})
    reading = read(KIND, text, "a.tbx", language="fr", target_language="en")
    assert reading.records["text"].to_list() == ["a → x", "a → y", "b → x", "b → y"]
    assert reading.notes == [
        "Left out 1 term in other languages.",
        "Left out 1 term with no equivalent.",
    ]


@pytest.mark.parametrize(
    ("text", "options", "option"),
    [
        (GLOSSARY, {}, "language"),
        (GLOSSARY, {"language": "fr"}, "target_language"),
        (GLOSSARY, {"language": "fr", "target_language": "es"}, "target_language"),
        (GLOSSARY, {"language": "fr", "target_language": "fr"}, "target_language"),
        ("target,but\nhub,moyeu", {}, "header"),
        ("a,b,1\nc,d,3\ne,f,2", {}, "order"),
        ("hub\nmast", {}, None),
        ("a,b,c\nd,e,f", {}, None),
    ],
)
def test_doubts_are_refused(text, options, option):
    assert [problem.option for problem in problems(KIND, text, "a.csv", **options)] == [option]


def test_the_only_other_language_is_the_target():
    assert pairs("en,fr\nhub,moyeu", "a.csv", language="fr") == [("moyeu", "hub")]


def test_a_pair_is_found_if_the_glossary_accepts_that_equivalent():
    glossary = listing(KIND, "pale\tblade\npale\tvane\nmât\tmast\nmoyeu\thub")
    given = listing(KIND, "Pale\tVane\nmât\tpole\nvent\twind\nmât\tmast\npale\tvane")
    scores = KIND.score([given, replace(given, ranked=False)], [glossary], ScoreOptions())
    figures = scores.results[0]["metrics"]
    assert (figures["precision"], figures["recall"]) == (2 / 4, 2 / 4)
    assert figures["average_precision"] == (1 + 2 / 4) / 4
    by_source = {"system": "a", "sources": 3, "attempted": 2, "translated": 2 / 3}
    assert scores.findings[0]["rows"] == [
        by_source | {"first_choice": 1 / 2, "unknown_source": 1},
        by_source | {"first_choice": None, "unknown_source": 1},
    ]


def test_each_side_is_matched_in_its_own_language():
    options = ScoreOptions("lemma", None, "fr", "en")
    scores = KIND.score([listing(KIND, "chevaux\tmice")], [listing(KIND, "cheval\tmouse")], options)
    assert scores.results[0]["metrics"]["found"] == 1
    assert "language:fr>en" in scores.signature
    with pytest.raises(ValueError, match="target language"):
        KIND.check(replace(options, target_language=""))


def test_a_judge_gets_a_concordance_in_each_language(tmp_path):
    french = index_of(tmp_path / "fr", {"a.txt": "On fixe la pale au moyeu."}, "fr")
    english = index_of(tmp_path / "en", {"b.txt": "Each blade is bolted on."})
    setup = setup_of(KIND, french, english)
    [shown] = KIND.show(items(KIND, "PALE\tBlade"), setup)
    assert [shown] == KIND.show(items(KIND, "pale\tBLADE"), setup)
    assert [side["lines"][0]["match"] for side in shown["concordances"]] == ["pale", "blade"]
    assert KIND.more_context(shown, setup, 5, 0, 1)["passage"]["document"] == "b.txt"


def test_a_correction_replaces_the_equivalent():
    correction = KIND.clean_correction({"target": " rotor  blade"}, {})
    corrected = KIND.corrected({"source": "pale", "target": "pale"}, correction)
    assert corrected == {"source": "pale", "target": "rotor blade"}
    with pytest.raises(ValueError, match="target"):
        KIND.clean_correction({"text": "blade"}, {})
