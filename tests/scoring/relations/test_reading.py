import json

import pytest

from scoring.errors import BadInput
from scoring.formats.reading import ReadOptions
from tests.scoring.relations.lists import KIND

TYPED = [("blade", "rotor", "within"), ("hub", "nacelle", "within"), ("vane", "tail", "within")]
PAIRS = [(source, target, "") for source, target, _ in TYPED]


def read(text, name="run.tsv", **options):
    return KIND.read(text.encode(), name, ReadOptions(**options), ranking=True)


def triples(text, name="run.tsv", **options):
    return read(text, name, **options).records.select(*KIND.fields).rows()


def written(header, row):
    rows = (row.format(s=s, t=t, r=r, n=n) for n, (s, t, r) in enumerate(TYPED))
    return "\n".join([header, *rows])


def refusal(text, name="run.tsv", **options):
    with pytest.raises(BadInput) as caught:
        read(text, name, **options)
    return caught.value.problems


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("", "{s}\t{t}", PAIRS),
        ("", "{s}\t{t}\t{r}", TYPED),
        ("", "{s}\t{r}\t{t}", TYPED),
        ("", "{n}\t{s}\t{t}", PAIRS),
        ("", "{s}\t{t}\t0.{n}", PAIRS),
        ("", "{n};{s};{t};{r};0,{n}", TYPED),
        ("", "{s}\t{t}\tThe {s} is in the {t}.", PAIRS),
        ("source,target,type", "{s},{t},{r}", TYPED),
        ("Argument\tRelation\tArgument", "{s}\t{r}\t{t}", TYPED),
        ("Arg 2,Arg 1", "{t},{s}", PAIRS),
        ("Sujet;Prédicat;Objet;Source", "{s};{r};{t};manuel", TYPED),
        ("id,type,cible,source,score", "{n},{r},{t},{s},0.{n}", TYPED),
        ("Hypernym\tHyponym", "{t}\t{s}", PAIRS),
        ("term\tbroader", "{s}\t{t}", PAIRS),
        ("piece\twhole\tweight", "{s}\t{t}\t{n}", PAIRS),
    ],
)
def test_table_layouts(header, row, expected):
    assert triples(written(header, row), "run.csv") == expected


@pytest.mark.parametrize(
    "document",
    [
        [{"subject": s, "relation": r, "object": t} for s, t, r in TYPED],
        {"relations": [{"source": s, "target": t, "type": r, "score": 1} for s, t, r in TYPED]},
        TYPED,
        [("target", "type", "source"), *((t, r, s) for s, t, r in TYPED)],
    ],
)
def test_json_layouts(document):
    assert triples(json.dumps(document), "run.json") == TYPED


def test_record_keeps_its_spelling_sentence_and_line():
    records = read("source\ttarget\ttype\tphrase\n\nRotor  Hub\trotor\tIN\tIt spins.").records
    assert records.to_dicts() == [
        {
            "source": "Rotor  Hub",
            "target": "rotor",
            "type": "IN",
            "sentence": "It spins.",
            "line": 3,
            "text": "Rotor  Hub → rotor (IN)",
            "key": "rotor hub\tin\trotor",
        }
    ]


def test_fields_read_back_equal_even_where_terms_look_like_numbers_or_headings():
    rows = [("007", "1e5", ""), ("child", "parent", "related"), ("12", "NA", "type")]
    assert triples("\n".join(map("\t".join, [KIND.fields.values(), *rows]))) == rows


@pytest.mark.parametrize("first", ["hub\trotor\tbroader", "child\tperson\tbroader"])
def test_type_that_could_be_a_heading_does_not_cost_the_first_row(first):
    assert len(triples(f"{first}\nvane\ttail\tbroader\npin\thub\tbroader")) == 3


def test_known_type_names_settle_the_order_of_a_single_row():
    assert triples("blade\tpart-of\trotor") == [("blade", "rotor", "part-of")]


def test_types_may_come_first_where_their_names_are_known():
    text = "other\ta\tb\nother\tc\tb\nSYN\td\tb\nHYPER\te\tb"
    assert triples(text)[0] == ("a", "b", "other")


def test_first_row_that_may_be_a_header_is_asked_about():
    text = "head\tbody\nblade\trotor"
    assert [(each.line, each.option) for each in refusal(text)] == [(1, "header")]
    assert len(triples(text, header="no")) == 2


def test_three_open_columns_are_asked_about():
    text = "\n".join(f"a{n}\tb{n}\tc{n}" for n in range(20))
    assert [(each.option, each.choices) for each in refusal(text)] == [("column", ("1", "2", "3"))]
    assert triples(text, column="2")[0] == ("a0", "c0", "b0")


def test_every_row_without_a_term_is_named():
    problems = refusal("source\ttarget\nblade\t\nhub\trotor\n\ttower")
    assert [(each.line, each.cause) for each in problems] == [
        (2, "the relation has no target"),
        (4, "the relation has no source"),
    ]


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("blade\nrotor", "run.txt", "one column"),
        ("1\tblade\n2\trotor", "run.tsv", "no column of words"),
        ("source,target\na,b\nhub, cast,rotor\nc,d", "run.csv", "more than the table's 2 cells"),
        ('[{"source": "a", "target": ["b"]}]', "run.json", "not plain text"),
        ("source\ttarget\ttarget\na\tb\tc", "run.tsv", "may be the target"),
        ("<martif/>", "run.tbx", "termbase"),
        ("<urn:a> <urn:b> <urn:c> .", "run.ttl", "no skos:broader"),
    ],
)
def test_refusals_name_the_cause(text, name, cause):
    assert cause in refusal(text, name)[0].cause


@pytest.mark.parametrize("text", ["", "source\ttarget\n"])
def test_empty_list_has_the_same_columns(text):
    assert read(text).records.schema == read("a\tb").records.schema


THESAURUS = """\
@prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
<a> s:prefLabel "mill"@en, "moulin"@fr; s:narrower <b>, <c>, <nameless> .
<b> s:prefLabel "windmill"@en, "wind-mill"@en-GB, "moulin à vent"@fr; s:altLabel "post mill"@en;
    s:broader <a>; s:related <c> .
<c> xl:prefLabel [ xl:literalForm "watermill"@en ]; s:related <b> .
"""


def test_thesaurus_gives_each_link_once_between_preferred_labels():
    assert triples(THESAURUS, "mills.ttl", language="en") == [
        ("windmill", "mill", "broader"),
        ("watermill", "mill", "broader"),
        ("windmill", "watermill", "related"),
    ]


def test_thesaurus_counts_the_links_that_a_language_lacks():
    reading = read(THESAURUS, "mills.ttl", language="fr")
    assert reading.records["text"].to_list() == ["moulin à vent → moulin (broader)"]
    assert reading.notes == ["Left out 3 relations of concepts with no preferred label in fr."]
    assert refusal(THESAURUS, "mills.ttl")[0].option == "language"
