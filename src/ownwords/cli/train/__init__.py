"""`ownwords train`."""

from typer import Typer

from ownwords.cli.train import align, analyser, compress, fuse

app = Typer(help="Train a model.")
for command in (compress.compress, fuse.fuse, align.align, analyser.analyser):
    app.command()(command)
