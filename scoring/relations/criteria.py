"""The questions that judges are asked about relations, worded for each application."""

from scoring.kinds.base import Rubric

_VALIDITY_QUESTIONS = {
    "terminology": "Does this relation hold in the field?",
    "translation": "Does this relation hold, so that a translator could rely on it?",
    "indexing": "Does this relation hold, so that an index could link the two entries by it?",
}
_VALIDITY = [
    ("Wrong", "The two have no link in the field, or one of them is not a term."),
    ("Loose", "They belong to the same subject, but nothing like this statement holds."),
    ("Misstated", "They are directly linked, but in another way or in the other direction."),
    ("Mostly right", "It holds, though through a step in between or only in some cases."),
    ("Exact", "It holds just as stated."),
]
_COHERENCE = Rubric(
    "Do these relations fit together?",
    [
        ("Incoherent", "They contradict each other, or have nothing in common."),
        ("Confused", "Several senses of the term are mixed, or many relations are out of place."),
        ("Uneven", "One picture emerges, with some relations that do not belong in it."),
        ("Coherent", "They agree, apart from one slip or a mix of levels."),
        ("Seamless", "All concern one sense of the term, and none is at odds with another."),
    ],
)
_COMPREHENSIVENESS_QUESTIONS = {
    "terminology": "Are the relations there that a thesaurus of the field would give this term?",
    "translation": "Are the relations there that a translator needs to place this term?",
    "indexing": "Are the links there that someone who looks up this term would want to follow?",
}
_COMPREHENSIVENESS = [
    ("None", "None of the relations that matter is there."),
    ("Few", "One or two are there, and the main ones are missing."),
    ("About half", "Some of the main relations are there, and as many are missing."),
    ("Most", "The main relations are there; only minor ones are missing."),
    ("All", "Nothing that matters is missing."),
]

_PURPOSES = {
    "terminology": "Picture yourself building a thesaurus of this field.",
    "translation": "Picture yourself explaining to a translator how the field's notions connect.",
    "indexing": "Picture yourself linking the entries of a subject index to this field.",
}
_RELATION_GUIDELINES = """\
You will see statements that link two terms, one at a time. Where there are texts, passages that \
hold both terms come with each. {purpose}

- Rate the statement as it is worded, **direction** included. Capitals and plurals do not matter.
- Go by what you know of the field: a relation can hold though no passage shows it.
- The graph shows other candidates around the two terms. They are unchecked, and may be wrong.
- If the terms are linked in another way, or the other way round, rate the statement as it stands \
and propose the correction.
- If it lies outside what you know, choose *Cannot judge* rather than guess.
"""
_SET_GUIDELINES = """\
You will see one term at a time, with a set of relations proposed for it. {purpose}

- Rate the set **as a whole**, and not each statement.
- **Coherence** is about what is there, and **comprehensiveness** about what is missing: a short \
set can be coherent, and a muddled one complete.
- A term may come back with another set. Rate each on its own.
- If it lies outside what you know, choose *Cannot judge* rather than guess.
"""


def rubrics(application: str, unit: str) -> dict[str, Rubric]:
    if unit == "relation":
        return {"validity": Rubric(_VALIDITY_QUESTIONS[application], _VALIDITY)}
    return {
        "coherence": _COHERENCE,
        "comprehensiveness": Rubric(_COMPREHENSIVENESS_QUESTIONS[application], _COMPREHENSIVENESS),
    }


def guidelines(application: str, unit: str) -> str:
    text = _RELATION_GUIDELINES if unit == "relation" else _SET_GUIDELINES
    return text.format(purpose=_PURPOSES[application])
