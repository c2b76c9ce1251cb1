"""`ownwords prepare`."""

from ownwords.cli import shared

_TEXT = "The old council, after a long debate, did not approve the new bridge. It met on Monday."
_OTHER = "On Monday the council rejected the new bridge."
_CUE = f"1\n00:00:01,000 --> 00:00:04,000\n{_TEXT}\n"


def prepare(model: shared.Model = None, encoder: shared.EncoderFolder = None) -> None:
    """Download and compile everything now, as when building an image.

    Example: ownwords prepare --model accurate
    """
    from ownwords.cache import cache_folder
    from ownwords.cli.terminal import say
    from ownwords.decode.compiled import stop_interpreting
    from ownwords.engine import Engine

    stop_interpreting()
    engine = Engine(model, encoder)
    if isinstance(lack := engine.relevance_model, Exception):
        if not encoder:
            raise lack
        say(f"Queries will be matched by likeness alone. {lack}")
    # Each call reaches kernels that the others do not. A budget may not suit a user's model.
    options: list[dict[str, object]] = [{}, {"style": "news"}, {"chars": 45}]
    options += [{"decoder": "dp-2gr-dep", "tree": True}, {"ladder": True}]
    options += [{"min_confidence": 0.5}] * engine.model.has_confidence
    texts = (_TEXT, _OTHER * 4, f"# News\n\n{_TEXT}")
    rows = [{"text": text, "words": 8, **own} for text in texts for own in options]
    rows += [{"text": texts[-1]}]
    list(engine.compress_many(rows, jobs=1))
    options = [{}, {"union": True}, {"min_confidence": 0.5, "tree": True}, {"guards": False}]
    groups = [{"sentences": [_TEXT, _OTHER], "words": 8, **own} for own in options]
    list(engine.fuse_many(groups, jobs=1))
    list(engine.summarize_many([[_TEXT, _OTHER]], jobs=1, words=12, query="When did it meet?"))
    list(engine.align_many([(_TEXT, _OTHER)], jobs=1))
    for retime in (False, True):
        engine.subtitles(_CUE, jobs=1, retime=retime)
    say(f"Ready. Later runs need no network. The cache is {cache_folder()}.")
