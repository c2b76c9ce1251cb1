"""ownwords on Dask: functions for `map_partitions`, and the client behind `--scheduler`."""

from ownwords.integrations.dask.partitions import (
    align_partition,
    compress_partition,
    fuse_partition,
)

__all__ = ["align_partition", "compress_partition", "fuse_partition"]
