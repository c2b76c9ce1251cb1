"""What an output must satisfy, compiled into the arrays that decoders take."""
