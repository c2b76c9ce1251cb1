"""Decoders: arrays in, structure out. They know nothing of text."""

from ownwords.decode.catalogue import DECODERS, FUSION_DECODERS
from ownwords.decode.ilp.compression import Relaxation
from ownwords.decode.problem import Budget, Constraints, Dag, Scores, Structure
from ownwords.decode.public import decode, relax

__all__ = [
    "DECODERS",
    "FUSION_DECODERS",
    "Budget",
    "Constraints",
    "Dag",
    "Relaxation",
    "Scores",
    "Structure",
    "decode",
    "relax",
]
