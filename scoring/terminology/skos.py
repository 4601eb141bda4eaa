"""A terminology as SKOS, in Turtle."""

from collections.abc import Iterator
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from scoring.terminology import Terminology

PREFIXES = {
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
}


def as_skos(terminology: Terminology, slug: str, title: str) -> bytes:
    triples = dict.fromkeys(_triples(terminology, f"urn:juryroom:{slug}:", title))
    by_subject = sorted(triples, key=lambda triple: str(triple.subject))
    return serialize(by_subject, format=RdfFormat.TURTLE, prefixes=PREFIXES) or b""


def _triples(terminology: Terminology, base: str, title: str) -> Iterator[Triple]:
    def say(subject: str, verb: str, what: str | Literal) -> Triple:
        def node(name: str) -> NamedNode:
            prefix, _, rest = name.partition(":")
            return NamedNode(PREFIXES[prefix] + rest if prefix in PREFIXES else base + name)

        return Triple(node(subject), node(verb), node(what) if isinstance(what, str) else what)

    def label(text: str, language: str = "und") -> Literal:
        return Literal(text, language=None if language == "und" else language)

    yield say("scheme", "rdf:type", "skos:ConceptScheme")
    yield say("scheme", "skos:prefLabel", label(title))
    for concept in terminology.concepts:
        yield say(concept.id, "rdf:type", "skos:Concept")
        yield say(concept.id, "skos:inScheme", "scheme")
        for language, (first, *others) in concept.labels.items():
            # SKOS allows one preferred label in each language.
            yield say(concept.id, "skos:prefLabel", label(first, language))
            yield from (say(concept.id, "skos:altLabel", label(t, language)) for t in others)
    for link in terminology.links:
        if link.upwards is None:
            general = "skos:related"
            yield say(link.source.id, general, link.target.id)
            yield say(link.target.id, general, link.source.id)
        else:
            general = "skos:broader" if link.upwards else "skos:narrower"
            narrower, broader = link.narrower_and_broader
            yield say(narrower.id, "skos:broader", broader.id)
            yield say(broader.id, "skos:narrower", narrower.id)
        # The track's own type survives as a refinement, which plain SKOS tools pass over.
        if link.type:
            own = f"type-{quote(link.type, safe='')}"
            yield say(own, "rdfs:subPropertyOf", general)
            yield say(own, "rdfs:label", label(link.type))
            yield say(link.source.id, own, link.target.id)
    for number, group in enumerate(terminology.groups, 1):
        yield say(f"class{number}", "rdf:type", "skos:Collection")
        yield say(f"class{number}", "skos:prefLabel", label(group.name))
        yield from (say(f"class{number}", "skos:member", member.id) for member in group.members)
