"""Terms in JSON, SKOS and TBX."""

import pytest

from scoring.errors import BadInput
from scoring.formats.reading import ReadOptions
from scoring.formats.terms import read_terms

TURTLE = """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
<#all> a s:ConceptScheme ; s:prefLabel "Wind"@en .
<#hub> s:prefLabel "hub"@en, "moyeu"@fr ; s:hiddenLabel "hubb"@en ; a s:Concept .
<#mast> a s:Concept ; xl:altLabel [ xl:literalForm "mast"@en-GB ] .
"""
RDF_XML = """<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY skos "http://www.w3.org/2004/02/skos/core#">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="&skos;">
<rdf:Description rdf:about="#hub"><rdf:type rdf:resource="&skos;Concept"/>
<s:prefLabel xml:lang="en">hub</s:prefLabel><s:prefLabel xml:lang="fr">moyeu</s:prefLabel>
<s:altLabel xml:lang="en-GB">mast</s:altLabel></rdf:Description></rdf:RDF>"""
TBX_2 = """<!DOCTYPE martif SYSTEM "absent.dtd">
<martif xml:lang="en"><text><body><termEntry>
<langSet xml:lang="EN"><tig><term>h<hi>u</hi>b</term></tig><tig><term/></tig></langSet>
<langSet xml:lang="fr"><ntig><termGrp><term>moyeu</term></termGrp></ntig></langSet>
<langSet xml:lang="en-GB"><tig><term> mast </term></tig></langSet>
</termEntry></body></text></martif>"""
TBX_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry>
<langSec xml:lang="en"><termSec><term>hub</term></termSec><termSec><term>mast</term></termSec>
</langSec><langSec xml:lang="fr"><termSec><term>moyeu</term></termSec></langSec>
</conceptEntry></body></text></tbx>"""


def read(text, name, encoding="utf-8", **options):
    return read_terms(text.encode(encoding), name, ReadOptions(**options), ranking=True)


def problems(text, name, **options):
    with pytest.raises(BadInput) as refusal:
        read(text, name, **options)
    return refusal.value.problems


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [TURTLE, RDF_XML, TBX_2, TBX_3], ids=["ttl", "rdf", "v2", "v3"])
def test_a_vocabulary_gives_the_language_chosen_whatever_its_name(text, encoding):
    assert read(text, "a.txt", encoding, language="en").records["text"].to_list() == ["hub", "mast"]
    assert read(text, "a.txt", encoding, language="fr-CA").records["text"].to_list() == ["moyeu"]


@pytest.mark.parametrize("language", ["", "de"])
@pytest.mark.parametrize("text", [TURTLE, TBX_2], ids=["skos", "tbx"])
def test_a_multilingual_vocabulary_lists_its_languages(text, language):
    [problem] = problems(text, "a", language=language)
    assert (problem.option, problem.choices) == ("language", ("en", "fr"))


def test_one_language_needs_no_choice():
    assert read(TURTLE.replace("@fr", ""), "a.ttl").records.height == 3


def test_labels_left_out_of_a_thesaurus_are_counted():
    assert read(TURTLE, "a.ttl", language="en").notes == [
        "Left out 1 hidden label.",
        "Left out 1 label of things other than concepts.",
        "Left out 1 term in other languages (fr).",
    ]


@pytest.mark.parametrize(
    ("text", "name", "line"),
    [
        (TURTLE.replace('"hubb"', "hubb"), "a.ttl", 4),
        (TBX_2.replace("</ntig>", ""), "a.tbx", 4),
        ('[\n"hub"\n"mast"]', "a.json", 3),
        ('{"term": "hub"}\n{term}', "a.jsonl", 2),
    ],
)
def test_broken_syntax_is_refused_by_line(text, name, line):
    assert [problem.line for problem in problems(text, name)] == [line]


@pytest.mark.parametrize("text", [TBX_2, RDF_XML], ids=["tbx", "rdf"])
def test_an_entity_never_brings_in_another_file(text, tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    body = text[text.index("\n", text.index("<!DOCTYPE")) :].replace("moyeu", "&other;")
    entities = f'<!ENTITY skos "urn:s#"><!ENTITY other SYSTEM "{other.as_uri()}">'
    [problem] = problems(f"<!DOCTYPE x [{entities}]>{body}", "a.xml", language="fr")
    assert "other" in problem.cause
    assert "private" not in str(problem)


@pytest.mark.parametrize(
    ("text", "name", "scores"),
    [
        ('["term", null, 1e5]', "a.json", [None, None]),
        ('[{"Term": "term", "score": 2, "forms": []}, {"score": 1, "Term": "1e5"}]', "a", [2, 1]),
        ('[["term", 2], ["1e5", 1]]', "a.json", [2, 1]),
        ('{"term": 2, "1e5": 1}', "a.json", [2, 1]),
        ('{"system": "mine", "terms": ["term", "1e5"]}', "a.json", [None, None]),
        ('{"term": "term"}\n\n{"term": "1e5"}\n', "a.json", [None, None]),
        ('"term"\n"1e5"\n', "a.jsonl", [None, None]),
    ],
)
def test_shapes_of_json(text, name, scores):
    records = read(text, name).records
    assert (records["text"].to_list(), records["score"].to_list()) == (["term", "1e5"], scores)


def test_a_json_term_that_is_not_text_is_refused_by_record():
    [problem] = problems('[{"term": "hub"}, {"term": ["mast"]}]', "a.json")
    assert problem.cause == "in record 2, the term is a list or an object"


@pytest.mark.parametrize("first", ["<unk>", "[1]", "{x}"])
def test_a_list_may_start_like_markup(first):
    assert read(f"{first}\nhub", "a.txt").records["text"].to_list() == [first, "hub"]
