"""The small networks that run on the frozen encoder."""
