"""How many rows each job reads, and on how many a peer is sampled."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    filter_rows: int = 300
    filter_sample: int = 300
    map_rows: int = 300  # To classify, and to extract from.
    map_sample: int = 100
    long_rows: int = 45
    long_sample: int = 45
    join_rows: int = 50
    join_sample: int = 4  # Left rows, for a peer that asks about every pair.
    top_rows: int = 100
    again_rows: int = 300
    approximate_rows: int = 20_000
    wording_sample: int = 16


QUICK = Sizes(
    filter_sample=32,
    map_rows=100,
    map_sample=24,
    long_rows=12,
    long_sample=8,
    join_sample=1,
    top_rows=16,
    again_rows=20,
    approximate_rows=1200,
    wording_sample=8,
)
