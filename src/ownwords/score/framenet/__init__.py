"""The frame parser: FrameNet's targets, frames and elements, from the shared encoder."""
