"""`ownwords train`."""

from typer import Typer

from ownwords.cli.train import align, analyser, compress, frames, fuse, relevance

app = Typer(help="Train a model.\n\nExample: ownwords train compress pairs.jsonl -o my-model")
for command in (
    compress.compress,
    fuse.fuse,
    align.align,
    analyser.analyser,
    frames.frames,
    relevance.relevance,
):
    app.command()(command)
