"""SRT, WebVTT and ASS. A reader finds where each cue's text stands, so nothing else is touched."""
