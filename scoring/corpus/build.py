"""Writing a corpus's index."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from scoring.corpus import store
from scoring.corpus.document import Document
from scoring.corpus.inflections import families
from scoring.corpus.paragraphs import unwrap
from scoring.corpus.sentences import find_sentences
from scoring.corpus.store import Integers
from scoring.corpus.tokens import BREAK, Pieces, token_of
from scoring.spelling import fold


def build_index(
    documents: Sequence[Document],
    language: str,
    folder: Path,
    progress: Callable[[float], None] | None = None,
) -> None:
    """Write the index into an existing empty folder. `progress` gets the share done, up to 1."""
    report = progress or (lambda share: None)
    distinct, pieces, document_starts = _write_and_cut(documents, folder, report)
    tokens = [token_of(piece) for piece in distinct]
    forms = [fold(token) for token in tokens]
    form_hashes, examples, piece_forms = np.unique(
        store.hashes(forms), return_index=True, return_inverse=True
    )
    family_hashes, form_families = np.unique(
        store.hashes(families([forms[example] for example in examples], language)),
        return_inverse=True,
    )
    form_families = (form_families + 1).astype(np.int32)
    form_families[piece_forms[tokens.index(BREAK)]] = store.BREAK_FAMILY
    piece_families = form_families[piece_forms]
    in_lower_case = np.zeros(len(form_hashes), bool)
    in_lower_case[piece_forms[[token.islower() for token in tokens]]] = True
    report(0.6)

    sentence_starts, quality = find_sentences(distinct, pieces)
    # A sum ignores the words' order, which is close enough to spot a repeated sentence.
    piece_hashes = np.where(piece_families == store.BREAK_FAMILY, 0, form_hashes[piece_forms])
    sentence_hashes = np.add.reduceat(piece_hashes[pieces], sentence_starts[:-1])
    ends = _compact(np.cumsum(_sizes(distinct)[pieces]))
    report(0.75)

    keys = _keys(piece_families[pieces], len(family_hashes))
    key_positions = _compact(np.argsort(keys, kind="stable"))
    keys.sort()
    position_documents = np.repeat(
        _compact(np.arange(len(document_starts) - 1)), np.diff(document_starts)
    )
    report(0.9)

    arrays = store.Arrays(
        pieces=pieces,
        ends=ends,
        quality=quality,
        piece_forms=piece_forms,
        piece_families=piece_families,
        token_sizes=_sizes(tokens),
        form_hashes=form_hashes,
        form_families=form_families,
        form_in_lower_case=in_lower_case,
        family_hashes=family_hashes,
        keys=keys,
        key_positions=key_positions,
        key_documents=position_documents[key_positions],
        sentence_starts=sentence_starts,
        sentence_hashes=sentence_hashes,
        document_starts=document_starts,
        document_offsets=np.append(0, ends[document_starts[1:] - 1]),
    )
    store.save(folder, arrays, language, [document.name for document in documents])
    report(1.0)


def _write_and_cut(
    documents: Sequence[Document], folder: Path, report: Callable[[float], None]
) -> tuple[list[str], Integers, Integers]:
    """The distinct pieces, the piece at each position, and each document's first position."""
    # An empty file cannot be mapped, so no documents are stored as one blank text.
    texts = [document.text for document in documents] or [""]
    cutter, runs = Pieces(), []
    done, total = 0, sum(len(text) + 1 for text in texts)
    with (folder / store.TEXT_FILE).open("wb") as file:
        for text in texts:
            file.write(store.encode(text + BREAK))
            runs.append(cutter.cut(unwrap(text)))
            done += len(text) + 1
            report(0.45 * done / total)
    return list(cutter.numbers), np.concatenate(runs), np.cumsum([0, *map(len, runs)])


def _keys(position_families: Integers, family_count: int) -> Integers:
    """Sorted by these keys, the occurrences of any short term lie side by side."""
    bits, depth = store.key_layout(family_count)
    keys = np.zeros(len(position_families), np.int64)
    for ahead in range(depth):
        following = position_families[ahead:]
        keys <<= bits
        keys[: len(following)] |= following
    return keys


def _sizes(texts: list[str]) -> Integers:
    return np.array([len(store.encode(text)) for text in texts], np.int64)


def _compact(values: Integers) -> Integers:
    return values.astype(np.int32) if values.max() < 2**30 else values
