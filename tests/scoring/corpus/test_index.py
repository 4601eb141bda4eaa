import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.corpus.extract import Document
from scoring.corpus.index import CorpusIndex, build_index
from scoring.spelling import fold


@pytest.fixture(scope="module")
def index_of(tmp_path_factory):
    def build(*texts, language="en"):
        folder = tmp_path_factory.mktemp("index")
        build_index([Document(f"{n}.txt", text) for n, text in enumerate(texts)], language, folder)
        return CorpusIndex(folder)

    return build


def shown(concordance):
    return [f"{line['before']}[{line['match']}]{line['after']}" for line in concordance["lines"]]


@pytest.mark.parametrize(
    ("language", "text", "term", "match"),
    [
        ("fr", "La principale des pales du palais.", "pale", "pales"),
        ("fr", "Une pale tourne.", "PALES", "pale"),
        ("fr", "Les turbines tournent.", "turbine", "turbines"),
        ("fr", "Des générateurs éoliens.", "générateur éolien", "générateurs éoliens"),
        ("fr", "Voici l'énergie.", "énergie", "énergie"),
        ("fr", "Stockage d' énergie.", "d'énergie", "d' énergie"),
        ("fr", "Stockage d’énergie.", "d'e\u0301nergie", "d’énergie"),
        ("fr", "Voici l'énergie.", "l énergie", "l'énergie"),
        ("fr", "Deux zorglubateurs.", "zorglubateur", "zorglubateurs"),
        ("en", "Two wind-turbines.", "wind turbine", "wind-turbines"),
        ("en", "A wind turbine.", "wind-turbine", "wind turbine"),
        ("en", "A wind - turbine.", "wind-turbine", "wind - turbine"),
        ("en", "A wind-turbine.", "wind - turbine", "wind-turbine"),
        ("en", "The wind\nturbine turns.", "wind turbine", "wind turbine"),
        ("en", "One zorbopathy.", "zorbopathies", "zorbopathy"),
        ("en", "Up 5%.", "%", "%"),
        ("en", "In C or C++.", "c++", "C++"),
        ("en", "An AC/DC converter.", "ac/dc", "AC/DC"),
        ("en", "Less CO₂.", "co2", "CO₂"),
        ("en", 'A 5" disk.', '"', '"'),
        ("en", "Near St. Ives.", "st. ives", "St. Ives"),
        ("de", "Die Straße endet.", "strasse", "Straße"),
        ("zh", "这台风力发电机很大。", "发电机", "发电机"),
        ("ja", "新しいLEDタービンを使う。", "ledタービン", "LEDタービン"),
        ("th", "กังหันลมผลิตไฟฟ้า", "ไฟฟ้า", "ไฟฟ้า"),
        ("hi", "पवन ऊर्जा सस्ती है।", "ऊर्जा", "ऊर्जा"),
        ("ar", "هذه طَاقَة الرياح", "طاقة", "طَاقَة"),
    ],
)
def test_term_is_found_once(index_of, language, text, term, match):
    index = index_of(text, language=language)
    (concordance,) = index.concordances([term])
    assert concordance["frequency"] == 1
    assert [line["match"] for line in concordance["lines"]] == [match]
    assert index.occurs([term]).tolist() == [True]


@pytest.mark.parametrize(
    ("language", "texts", "term"),
    [
        ("fr", ["La principale du palais."], "pale"),
        ("fr", ["Une vitamine de plus."], "vitamine d"),
        ("en", ["In the wind", "turbine blades"], "wind turbine"),
        ("en", ["In the wind\n\nturbine blades"], "wind turbine"),
        ("en", ["Wind\nTurbines turn."], "wind turbine"),
        ("en", ["In the wind. Turbines turn."], "wind turbine"),
        ("en", ["In the wind - turbines turn."], "wind turbine"),
        ("en", ["Written in C."], "c++"),
        ("en", ["Some text."], " "),
        ("xx", ["Two turbines."], "turbine"),
        ("hi", ["पवन ऊर्जा"], "ऊर"),
        ("en", [], "wind"),
    ],
)
def test_term_is_not_found(index_of, language, texts, term):
    index = index_of(*texts, language=language)
    assert index.concordances([term]) == [
        {"frequency": 0, "documents": 0, "spelling": None, "lines": []}
    ]
    assert index.occurs([term]).tolist() == [False]
    assert index.passage(term, 0) is None


def test_counts_equal_those_of_a_regex_search(index_of):
    rng = random.Random(1)
    words = ["ka", "kal", "lo", "mi"]
    texts = [
        "".join(rng.choice(words) + rng.choice([*"     -'", ". ", "\n\n"]) for _ in range(size))
        for size in (3000, 400, 20, 0, 5)
    ]
    terms = [" ".join(rng.choices(words, k=rng.randint(1, 9))) for _ in range(200)]
    runs = [run.strip() for run in re.findall(r"[a-z '-]{30,}", texts[0])]
    terms += [" ".join([*re.findall("[a-z]+", run)[:-1], rng.choice(words)]) for run in runs]
    index = index_of(*texts, language="xx")

    patterns = [re.compile(rf"(?=\b{term.replace(' ', '[ -]')}\b)") for term in terms]
    counts = [[len(p.findall(text.replace("'", " "))) for text in texts] for p in patterns]
    assert [(c["frequency"], c["documents"]) for c in index.concordances(terms)] == [
        (sum(row), sum(map(bool, row))) for row in counts
    ]
    assert index.occurs(terms).tolist() == [any(row) for row in counts]
    assert index.occurs(terms, {1, 4}).tolist() == [bool(row[1] or row[4]) for row in counts]
    assert not index.occurs(terms, []).any()


@settings(derandomize=True, deadline=None, max_examples=60)
@given(texts=st.lists(st.text() | st.text("aB1é .-'\n\t风\u0301ß"), min_size=1, max_size=3))
def test_any_text_is_kept_and_its_words_are_found(index_of, texts):
    index = index_of(*texts)
    assert [index.text(number) for number in range(len(texts))] == texts
    terms = [word for text in texts for word in text.split() if word.isalnum()]
    for term, concordance in zip(terms, index.concordances(terms), strict=True):
        assert concordance["lines"]
        assert fold(concordance["spelling"]) == fold(term)
    assert len(json.loads(json.dumps(index.concordances(texts)))) == len(texts)


def test_no_terms_give_no_answers(index_of):
    index = index_of("Some text.")
    assert index.concordances([]) == index.occurs([]).tolist() == []


def test_running_sentences_come_first_from_different_documents_without_repeats(index_of):
    repeated = "Each year the rotor is lifted down and checked for cracks in the hub."
    index = index_of(
        f"2.1 Rotor ........ 14\n\nROTOR\n\n{repeated} {repeated}\n\n"
        "When the wind drops the rotor slows and the brake is then applied to it.",
        "It was cold. Ice on the rotor can stop the whole machine for several days. It melts.",
    )
    (concordance,) = index.concordances(["rotor"], lines=10)
    assert (concordance["frequency"], concordance["documents"]) == (6, 2)
    assert {line["document"] for line in concordance["lines"][:2]} == {"0.txt", "1.txt"}
    assert sorted(shown(concordance)[:3]) == [
        "Each year the [rotor] is lifted down and checked for cracks in the hub.",
        "Ice on the [rotor] can stop the whole machine for several days.",
        "When the wind drops the [rotor] slows and the brake is then applied to it.",
    ]
    assert sorted(shown(concordance)[3:]) == ["2.1 [Rotor] ........ 14", "[ROTOR]"]


def test_long_context_is_cut_between_words_and_a_passage_stays_in_its_document(index_of):
    index = index_of("Before.", "Start " + "longer  " * 40 + "rotor" + " words" * 300, "After.")
    assert shown(index.concordances(["rotor"])[0]) == [
        "…" + "longer " * 15 + "[rotor]" + " words" * 18 + "…"
    ]
    assert index.passage("rotor", 0) == {
        "document": "1.txt",
        "before": "Start " + "longer " * 40,
        "match": "rotor",
        "after": " words" * 116 + "…",
    }


def test_more_lines_extend_the_same_list_and_passages_follow_it(index_of):
    index = index_of(*(f"The rotor of machine {n} turns." for n in range(300)))
    lines = index.concordances(["rotor"], lines=1000)[0]["lines"]
    assert len({line["document"] for line in lines}) == len(lines) == 300
    assert index.concordances(["rotor"])[0]["lines"] == lines[:5]
    assert [index.passage("rotor", n) for n in (0, 4, 299)] == [lines[0], lines[4], lines[299]]
    assert index.passage("rotor", 300) is index.passage("rotor", -1) is None


def test_spelling_is_that_of_running_text(index_of):
    index = index_of(
        "METHODS\n\nMETHODS\n\nWe show in Figure 1 and in Figure 2 that the ADN was sent to Paris "
        "by the usual methods. This figure also shows how the blades of the rotor are made. "
        "Rotor hubs are cast in one piece by anti-wear specialists."
    )
    terms = ["FIGURE", "adn", "paris", "methods", "rotor hubs", "blade", "anti-", "anti wear"]
    assert [concordance["spelling"] for concordance in index.concordances(terms)] == [
        "figure", "ADN", "Paris", "methods", "rotor hubs", None, "anti-", None,
    ]  # fmt: skip


def test_a_rare_spelling_of_a_frequent_term_is_found(index_of):
    common = "The wind turbine turns. " * 500
    index = index_of(f"{common} A Wind-Turbine turns. Two wind turbines turn. {common}")
    found = index.concordances(["wind-turbine", "wind turbines"])
    assert [concordance["spelling"] for concordance in found] == ["Wind-Turbine", "wind turbines"]


def test_progress_rises_to_one(tmp_path):
    shares = []
    build_index([Document("a", "One."), Document("b", "Two.")], "en", tmp_path, shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1
