"""Short seeded simulations. The bounds allow for the noise of so few runs."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from juryroom.cli.simulate import simulate as simulate_command
from scoring.simulation import Conditions, simulate
from scoring.simulation.campaign import Campaign

NOISY = {"noise": 0.1, "overlap": 0.2}
CONDITIONS = {
    "exact judges": {},
    "noisy judges": NOISY,
    "shifts": {"severity": 0.3, "shifts": True, "overlap": 0.2},
    "drop-outs": {"drop_outs": 0.3, "unanswered": 60},
    "late system": {"late": 0.6},
    "useless automatic judge": {"automatic_accuracy": 0.5},
    "automatic judge that misses": {"automatic_misses": 0.15},
}


@pytest.mark.parametrize("name", CONDITIONS)
def test_estimates_are_unbiased_and_their_intervals_cover(make_world, name):
    result = simulate(make_world(), Conditions(400, **CONDITIONS[name]), runs=120, seed=1)
    assert min(result["coverage"], *result["other_coverage"].values()) >= 0.92
    for system in result["systems"]:
        assert system["coverage"] >= 0.88
        assert abs(system["bias"]) < 0.012
        assert system["width"] < max(8 * system["rmse"], 0.1)


def test_reference_lists_and_good_automatic_judges_save_judgments(make_world):
    def saving(world, **conditions):
        return simulate(world, Conditions(400, **conditions), runs=100, seed=1)["saving"]

    plain = saving(make_world())
    assert saving(make_world(reference=True)) > 1.2 * plain
    assert saving(make_world(), automatic_accuracy=0.95) > 1.5 * plain
    assert saving(make_world(), automatic_accuracy=0.5) > 0.85 * plain


def test_equal_systems_are_seldom_called_different(make_world):
    good = make_world.good
    bad = np.setdiff1d(np.arange(5000), good)
    starts = {"one": 0, "near copy": 3, "half the same": 100, "apart": 300}
    systems = {name: np.r_[good[s : s + 200], bad[s : s + 400]] for name, s in starts.items()}
    result = simulate(make_world(systems), Conditions(300, **NOISY), runs=200, seed=1)
    assert len({round(system["truth"], 9) for system in result["systems"]}) == 1
    assert result["false_findings"] <= 0.05


def test_the_truth_of_unanswered_items_changes_nothing(make_world):
    def run(world):
        return Campaign(world, Conditions(400), np.random.default_rng(1)).run()

    fit, other_world = run(make_world()), make_world()
    unseen = np.setdiff1d(np.arange(len(other_world.is_good)), fit.ratings.judged)
    other_world.is_good = other_world.is_good ^ np.isin(np.arange(5000), unseen)
    assert run(other_world).precision.figures() == fit.precision.figures()


@pytest.fixture
def rehearse(tmp_path):
    lists = {"gold": range(0, 90, 3), "one": range(60), "two": range(30, 90)}
    for name, numbers in lists.items():
        (tmp_path / f"{name}.txt").write_text("".join(f"heat pump{n}\n" for n in numbers))
    gold, *systems = (str(tmp_path / f"{name}.txt") for name in lists)
    return lambda options: CliRunner().invoke(
        simulate_command, ["--truth", gold, "--runs", "5", *options.split(), *systems]
    )


def test_the_command_repeats_itself_for_one_seed(rehearse):
    first, again, other = (
        json.loads(rehearse(f"--judgments 40 --depth 31 --seed {seed} --json").stdout)
        for seed in (1, 1, 2)
    )
    assert first == again
    assert first["systems"] != other["systems"]
    assert [(s["system"], s["truth"]) for s in first["systems"]] == [
        ("one", 11 / 31),
        ("two", 11 / 31),
    ]


@pytest.mark.parametrize(("judgments", "reason"), [(1, "so few judgments"), (500, "no error")])
def test_an_undefined_saving_has_a_reason(rehearse, judgments, reason):
    result = json.loads(rehearse(f"--judgments {judgments} --json").stdout)
    assert result["saving"] is None
    assert reason in result["undefined"]["saving"]
    assert reason in rehearse(f"--judgments {judgments}").stdout


@pytest.mark.parametrize("options", ["--judges 1 --shifts", "--noise nan", "--late 2"])
def test_impossible_conditions_are_refused(rehearse, options):
    assert rehearse(f"--judgments 40 {options}").exit_code == 2
