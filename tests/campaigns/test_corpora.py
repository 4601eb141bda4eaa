import io
import zipfile

import docx
from fpdf import FPDF

from campaigns.models import Corpus
from tests.support.material import zipped


def pdf(text):
    document = FPDF()
    document.add_page()
    document.set_font("helvetica")
    if text:
        document.cell(text=text)
    else:
        from PIL import Image

        document.image(Image.new("L", (400, 560), 200), 0, 0, 210, 297)
    return bytes(document.output())


def word_file(text):
    document, buffer = docx.Document(), io.BytesIO()
    document.add_paragraph(text)
    document.save(buffer)
    return buffer.getvalue()


def test_texts_are_extracted_for_preview_and_download_and_scans_flagged(cast):
    files = {
        "a.pdf": pdf("The boiler heats the water for the whole of the house."),
        "b.docx": word_file("A radiator gives that heat to the room."),
        "c.txt": "Un échangeur à plaques.".encode("cp1252"),
        "scan.pdf": pdf(""),
    }
    corpus = cast.upload("corpora/", "mixed.zip", zipped(files), language="en", name="mixed")
    assert (corpus["documents"], corpus["scanned"]) == (4, 1)
    with zipfile.ZipFile(
        io.BytesIO(cast.call("get", f"corpora/{corpus['id']}/texts.zip"))
    ) as texts:
        assert {name: texts.read(name).decode().strip() for name in texts.namelist()} == {
            "a.pdf.txt": "The boiler heats the water for the whole of the house.",
            "b.docx.txt": "A radiator gives that heat to the room.",
            "c.txt": "Un échangeur à plaques.",
            "scan.pdf.txt": "",
        }
    assert "Scanned documents: 1" in cast.page(f"corpora/{corpus['id']}/")
    assert "A radiator gives" in cast.page(f"corpora/{corpus['id']}/documents/1/")


def test_a_zip_whose_path_leads_outside_is_refused_and_leaves_nothing(cast, settings):
    archive = zipped({"../../escape.txt": "Some text."})
    refusal = cast.upload("corpora/", "c.zip", archive, 400, language="en", name="bad")
    assert "outside" in refusal["detail"]
    assert Corpus.objects.count() == len(list((settings.MEDIA_ROOT / "corpora").iterdir())) == 1


def test_a_corpus_uploaded_under_the_same_name_replaces_the_texts_but_no_judgment(cast):
    rated = cast.judge.rate(lambda text: 5, count=1)
    text = "The valve and the compressor of a heat pump in the house hold the cold refrigerant."
    cast.upload("corpora/", "new.txt", text, language="en", name="heating")
    assert [corpus["documents"] for corpus in cast.call("get", "corpora/")["corpora"]] == [1]
    assert cast.report()["tracks"][0]["panels"][0]["judgments"] == len(rated)
    lines = [line for each in cast.judge.borrow() for line in each["item"]["lines"]]
    assert {line["document"] for line in lines} == {"new.txt"}


def test_the_sample_can_be_drawn_ticked_and_downloaded(cast):
    url = f"{cast.root}corpora/{cast.track.corpus_id}/sample/"
    cast.browser.post(url, {"percent": 50})
    assert len(cast.track.corpus.sample) == 1
    cast.browser.post(url, {"shown": [0, 1], "ticked": [1]})
    archive = cast.call("get", f"corpora/{cast.track.corpus_id}/texts.zip", {"sample": 1})
    assert zipfile.ZipFile(io.BytesIO(archive)).namelist() == ["pumps.txt"]


def test_a_corpus_in_use_cannot_be_removed(cast):
    assert (
        "uses this corpus"
        in cast.call("delete", f"corpora/{cast.track.corpus_id}/", expect=400)["detail"]
    )
