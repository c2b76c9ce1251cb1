"""Training the frame parser from a FrameNet release."""
