"""Options that several commands have."""

from pathlib import Path
from typing import Annotated

from typer import Option

Model = Annotated[Path | None, Option(metavar="PATH", help="A trained model's folder.")]
EncoderFolder = Annotated[
    Path | None, Option(metavar="DIR", help="A local copy of the encoder, instead of the hub.")
]
Jobs = Annotated[
    int | None, Option(min=1, max=1024, metavar="N", help="Workers. Default: all cores.")
]
Style = Annotated[
    str, Option(metavar="edit|headline", help="Trim as an editor would, or cut to the core claim.")
]
Decoder = Annotated[
    str | None, Option(metavar="NAME", help="Default: the model's own, dp-2gr-dep if shipped.")
]
TimeLimit = Annotated[float | None, Option(metavar="S", help="Seconds an item.")]
Reorder = Annotated[bool, Option("--reorder", help="Let an ILP leave the input's word order.")]
Psi = Annotated[
    float | None,
    Option(metavar="R", help="For dual-lp and dual-mst: the path's share of the token scores."),
]
Pretokenized = Annotated[
    bool, Option("--pretokenized", help="Tokens are split on spaces, and joined by spaces.")
]
