"""A text as timed cues: what one cue can hold, which cues to show, and when."""
