"""The manual's own examples, run as they are printed."""

import subprocess
import sys

from tests.support.material import ROOT, write_campaign


def example(page, language):
    return (
        (ROOT / "docs" / page)
        .read_text(encoding="utf-8")
        .split(f"```{language}\n")[1]
        .split("```")[0]
    )


def test_the_script_for_automatic_judges_works(installation, tmp_path):
    token = installation.json("load", write_campaign(tmp_path / "campaign"))["organiser"]["token"]
    installation.start()
    panel = f"{installation.url}/api/v1/campaigns/heating/tracks/terms/panels/terminology/"
    command = [sys.executable, "-c", example("automatic-judges.md", "python"), panel, token]
    assert "'items': 7" in subprocess.check_output(command, text=True, env={"NO_PROXY": "*"})


def test_the_campaign_file_in_the_manual_loads(installation, tmp_path):
    file = write_campaign(tmp_path / "campaign")
    file.write_text(example("campaign-file.md", "toml"))
    assert [judge["name"] for judge in installation.json("load", file)["judges"]] == ["judge-1"]
