"""What the commands of `commands/towns.py` do. It is imported only when one is given."""
