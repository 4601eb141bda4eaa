import pytest

from scoring.corpus.document import Document
from scoring.corpus.index import CorpusIndex, build_index

TEXTS = {
    "a.txt": "Each blade is bolted to the hub of the rotor. Later on, the rotor blades were cut.",
    "b.txt": "A blade that ices up will soon unbalance a large rotor. The PLC then stops the mill.",
    "c.txt": "The wind turbine stands on a hill. " + "Nothing happens here. " * 20 + "A gearbox.",
    "d.txt": "Tower sections arrive by road.",
}


@pytest.fixture(scope="session")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("index")
    build_index([Document(name, text) for name, text in TEXTS.items()], "en", folder)
    return CorpusIndex(folder)
