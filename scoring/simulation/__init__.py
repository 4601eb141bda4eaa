"""Rehearse a campaign, with a list of the truth answering in the experts' place."""

from scoring.simulation.conditions import Conditions
from scoring.simulation.summary import simulate
from scoring.simulation.world import World

__all__ = ["Conditions", "World", "simulate"]
