"""The stages that turn a seed into land, one file a phenomenon."""
