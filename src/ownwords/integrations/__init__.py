"""ownwords inside other programs: spaCy and Dask."""
