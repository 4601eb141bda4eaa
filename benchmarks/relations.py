"""Read, score, pool and show large lists of relations; print the time and the peak memory.

    uv run python benchmarks/relations.py [--relations N] [--concepts N] [CASE ...]

Each case runs in a process of its own, so that its peak is its own. It needs Linux or macOS.
"""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scoring.formats.reading import ReadOptions
from scoring.kinds.base import Listing, ScoreOptions, Setup
from scoring.kinds.relations import Relations

KIND, OPTIONS = Relations(), ScoreOptions()
SCORED = {
    "turtle": ("small.tsv", "thesaurus.ttl"),
    "rdf-xml": ("small.tsv", "thesaurus.rdf"),
    "list": ("large.tsv", "thesaurus.ttl"),
    "list-as-reference": ("small.tsv", "large.tsv"),
    "chain": ("small.tsv", "chain.tsv"),
}
CASES = (*SCORED, "pool", "sets", "show")
SKOS = "http://www.w3.org/2004/02/skos/core#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
BATCH = 2_000


def label(concept: int) -> str:
    return f"{('Rotor blade', 'pale éolienne', 'yaw drive', 'tower')[concept % 4]} {concept}"


def generate(folder: Path, relations: int, concepts: int) -> None:
    rng = random.Random(1)
    parents = [0] + [
        rng.randrange(concept // 8, concept // 2 + 1) for concept in range(1, concepts)
    ]
    with (
        (folder / "thesaurus.ttl").open("w", encoding="utf-8") as turtle,
        (folder / "thesaurus.rdf").open("w", encoding="utf-8") as xml,
        (folder / "chain.tsv").open("w", encoding="utf-8") as chain,
    ):
        turtle.write(f"@prefix s: <{SKOS}> .\n")
        xml.write(f'<r:RDF xmlns:r="{RDF}" xmlns:s="{SKOS}">\n')
        for concept, parent in enumerate(parents):
            name, other = label(concept), rng.randrange(concepts)
            turtle.write(
                f'<urn:c{concept}> a s:Concept; s:prefLabel "{name}"@en; s:altLabel "{name}s"@en;'
                f" s:broader <urn:c{parent}>; s:related <urn:c{other}> .\n"
            )
            xml.write(
                f'<s:Concept r:about="urn:c{concept}"><s:prefLabel xml:lang="en">{name}'
                f'</s:prefLabel><s:altLabel xml:lang="en">{name}s</s:altLabel>'
                f'<s:broader r:resource="urn:c{parent}"/><s:related r:resource="urn:c{other}"/>'
                "</s:Concept>\n"
            )
            chain.write(f"{name}\t{label(concept + 1)}\tbroader\n")
        xml.write("</r:RDF>\n")
    for name, count in (("large.tsv", relations), ("small.tsv", relations // 100)):
        with (folder / name).open("w", encoding="utf-8") as file:
            for _ in range(count):
                source, target = rng.randrange(3 * concepts), rng.randrange(concepts)
                if source < concepts and rng.random() < 0.3:
                    target = parents[source]
                link = rng.choice(("broader", "broader", "related", "part-of"))
                file.write(f"{label(source)}\t{label(target)}\t{link}\n")


@contextmanager
def timed(step: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{step} {time.perf_counter() - start:.1f} s, ", end="")


def read(path: Path) -> Listing:
    reading = KIND.read(path.read_bytes(), path.name, ReadOptions(), ranking=False)
    return Listing(path.stem, reading.records, ranked=False)


def run(case: str, folder: Path) -> None:
    import polars as pl

    print(f"{case}: ", end="")
    if case in SCORED:
        with timed("read"):
            system, reference = (read(folder / name) for name in SCORED[case])
        with timed("score"):
            metrics = KIND.score([system], [reference], OPTIONS).results[0]["metrics"]
        print(f"{metrics['submitted']:,} against {metrics['expected']:,}, ", end="")
    elif case == "show":
        pool = pl.scan_parquet(folder / "pool.parquet").select("key", "text", "data")
        step = max(1, pool.select(pl.len()).collect().item() // BATCH)
        items = pool.gather_every(step).head(BATCH).collect(engine="streaming")
        with timed(f"{items.height:,} items"):
            KIND.show(items, Setup(OPTIONS, "relation", pool=pool))
    else:
        with timed("read"):
            system = read(folder / "large.tsv")
        with timed("items"):
            items = KIND.items(system, OPTIONS, "relation" if case == "pool" else "term")
        items.write_parquet(folder / f"{case}.parquet", compression="lz4")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak {peak * (1 if sys.platform == 'darwin' else 1024) / 1e6:,.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", nargs="*", help=f"among {', '.join(CASES)}; show needs pool")
    parser.add_argument("--relations", type=int, default=1_000_000)
    parser.add_argument("--concepts", type=int, default=100_000)
    parser.add_argument("--folder", type=Path, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if unknown := set(asked.cases) - set(CASES):
        parser.error(f"there is no case {min(unknown)}")
    if asked.folder:
        run(asked.cases[0], asked.folder)
        return
    with tempfile.TemporaryDirectory() as folder:
        generate(Path(folder), asked.relations, asked.concepts)
        for case in asked.cases or CASES:
            subprocess.run([sys.executable, __file__, case, "--folder", folder], check=True)


if __name__ == "__main__":
    main()
