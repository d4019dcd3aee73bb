"""Game records: a line-up and its moves as plain data, read, replayed and written."""

from engine.records.export import export
from engine.records.record import NotARecord, Record, RecordedPhase, parse
from engine.records.replay import Replay, ReplayedPhase, replay
from engine.records.summary import summary

__all__ = [
    "NotARecord",
    "Record",
    "RecordedPhase",
    "Replay",
    "ReplayedPhase",
    "export",
    "parse",
    "replay",
    "summary",
]
