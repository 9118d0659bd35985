"""The commands, by family. `menu` lists them."""
