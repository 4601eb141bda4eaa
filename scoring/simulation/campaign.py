"""One simulated campaign: the queue is served, answered and resized as a real panel's is."""

from dataclasses import replace

import numpy as np

from scoring.simulation.conditions import Conditions
from scoring.simulation.judges import SCALE, Judges, automatic_ratings
from scoring.simulation.world import World
from scoring.stats.arrays import Floats, Ints
from scoring.stats.estimates import Fit, Sample
from scoring.stats.guess import Evidence
from scoring.stats.guess.regression import FOLDS
from scoring.stats.planner import Plan, plan_during
from scoring.stats.queue import inclusion
from scoring.stats.resizing import resized
from scoring.stats.schedule import next_resize, resize_due

BATCH = 10
JUDGMENTS_BETWEEN_LOOKS = 50


class Campaign:
    """A seeded generator stands in for the hashes of a panel's seed, which would be slower."""

    def __init__(
        self, world: World, conditions: Conditions, generator: np.random.Generator, run: int = 0
    ):
        self.world, self.conditions, self._generator = world, conditions, generator
        pool = len(world.is_good)
        self._judges = Judges(conditions)
        self._u = generator.random(pool)
        self._folds = generator.integers(FOLDS, size=pool)
        self._automatic = automatic_ratings(conditions, world.is_good, generator)
        self._absent = None if conditions.late is None else run % len(world.members)
        self._chances = np.zeros(pool)
        self._offered_in, self._entered_in = np.full(pool, -1), np.full(pool, -1)
        self._answers = np.zeros((3, 0), dtype=np.int64)
        self._version, self._resized_at = -1, 0
        self.plans: list[Plan] = []
        self._new_version()

    @property
    def judgments(self) -> int:
        return int(self._answers.shape[1])

    def run(self) -> Fit:
        budget = self.conditions.judgments
        if self.conditions.late is not None:
            self.judge_until(round(self.conditions.late * budget))
            self._absent = None
            self._new_version()
        if self.conditions.wanted_width is not None:
            for look in range(self.judgments, budget, JUDGMENTS_BETWEEN_LOOKS)[1:]:
                self.judge_until(look)
                self.plans.append(self.plan(fit := self.fit()))
                if self.plans[-1]["enough"]:
                    return fit
        self.judge_until(budget)
        if self.conditions.unanswered:
            self._offer(self.conditions.unanswered)
        return self.fit()

    def judge_until(self, judgments: int) -> None:
        while self.judgments < judgments and self._waiting().size:
            if resize_due(self.judgments, self._resized_at):
                self._resized_at = self.judgments
                self._new_version()
            self._serve(min(judgments, next_resize(self._resized_at)) - self.judgments)

    def fit(self) -> Fit:
        rows, evidence = self._evidence()
        return Fit(self.world.members, self._chances, self._sample(rows), SCALE, evidence)

    def plan(self, fit: Fit) -> Plan:
        sizes, conditions = self.world.known()[1].sizes, self.conditions
        return plan_during(fit, sizes, conditions.wanted_width, conditions.overlap)

    def _evidence(self) -> tuple[Ints, Evidence]:
        rows, evidence = self.world.known(self._absent)
        automatic = {} if self._automatic is None else {"automatic": self._automatic[rows]}
        return rows, replace(evidence, folds=self._folds[rows], automatic=automatic)

    def _sample(self, rows: Ints) -> Sample:
        item, judge, value = self._answers
        item = np.searchsorted(rows, item)
        return Sample(self._offered_in[rows], self._entered_in[rows], item, judge, value)

    def _new_version(self) -> None:
        rows, evidence = self._evidence()
        self._version += 1
        self._entered_in[rows[self._entered_in[rows] < 0]] = self._version
        self._sizes: Floats = np.zeros(len(self._u))
        self._sizes[rows] = (
            resized(evidence, self._sample(rows), SCALE) if self._resized_at else evidence.sizes
        )

    def _waiting(self) -> Ints:
        return np.flatnonzero((self._sizes > 0) & (self._offered_in < 0))

    def _offer(self, count: int) -> Ints:
        waiting = self._waiting()
        priorities = self._u[waiting] / self._sizes[waiting]
        if count < len(waiting):
            head = np.argpartition(priorities, count)
            head, threshold = head[:count], priorities[head[count]]
        else:
            head, threshold = np.arange(len(waiting)), np.inf
        self._chances = np.maximum(self._chances, inclusion(self._sizes, threshold))
        self._offered_in[waiting[head]] = self._version
        return waiting[head[np.argsort(priorities[head])]]

    def _serve(self, judgments: int) -> None:
        """Offer the head of the queue until it has brought this many answers."""
        conditions, generator, waiting = self.conditions, self._generator, len(self._waiting())
        answers = 1 + (generator.random(judgments) < conditions.overlap)
        batches = -(-judgments // BATCH)
        # Before each batch that is answered come those that were taken and abandoned.
        abandoned = np.cumsum(generator.geometric(1 - conditions.drop_outs, batches) - 1)
        places = np.arange(judgments) + BATCH * np.repeat(abandoned, BATCH)[:judgments]
        places = np.repeat(places, answers)[:judgments]
        places = places[places < waiting]
        items = self._offer(places[-1] + 1 if len(places) == judgments else waiting)[places]
        judge = self._judges_of(items)
        values = self._judges.rate(judge, self.world.is_good[items], generator)
        self._answers = np.hstack([self._answers, [items, judge, values]])

    def _judges_of(self, items: Ints) -> Ints:
        """An item that comes twice in a row goes to two different judges."""
        judges = self.conditions.judges
        turns = self.judgments + np.arange(len(items))
        judge = (
            turns * judges // self.conditions.judgments
            if self.conditions.shifts
            else turns // BATCH
        )
        second = np.flatnonzero(items[1:] == items[:-1]) + 1
        judge[second] = judge[second - 1] + self._generator.integers(1, max(judges, 2), len(second))
        return judge % judges
