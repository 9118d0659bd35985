"""The rules of overland play: state and a command go in, new state and typed events come out."""
