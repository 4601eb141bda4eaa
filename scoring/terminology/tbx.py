"""A terminology as TBX 2 (ISO 30042:2008), the version that translators' tools read."""

import re
from collections import defaultdict

from lxml import etree

from scoring.terminology import Concept, Terminology

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_tbx(terminology: Terminology, slug: str, title: str) -> bytes:
    described: dict[Concept, list[tuple[str, Concept | str]]] = defaultdict(list)
    for link in terminology.links:
        if link.upwards is None:
            described[link.source].append(("relatedConcept", link.target))
        else:
            narrower, broader = link.narrower_and_broader
            described[narrower].append(("relatedConceptBroader", broader))
    for group in terminology.groups:
        for member in group.members:
            described[member].append(("subjectField", group.name))

    root = etree.Element("martif", {"type": "TBX", LANG: "en"})
    about = _add(_add(root, "martifHeader"), "fileDesc")
    _add(_add(about, "titleStmt"), "title", title)
    _add(_add(about, "sourceDesc"), "p", f"The Juryroom campaign {slug}")
    body = _add(_add(root, "text"), "body")
    for concept in terminology.concepts:
        entry = _add(body, "termEntry", id=concept.id)
        for category, what in dict.fromkeys(described[concept]):
            if isinstance(what, str):
                _add(entry, "descrip", what, type=category)
            else:
                _add(entry, "descrip", what.term, type=category, target=what.id)
        for language, terms in concept.labels.items():
            section = _add(entry, "langSet", **{LANG: language})
            for term in terms:
                _add(_add(section, "tig"), "term", term)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _add(parent: etree._Element, tag: str, text: str = "", **attributes: str) -> etree._Element:
    element = etree.SubElement(parent, tag, attributes)
    element.text = NOT_XML.sub("", text) or None
    return element
