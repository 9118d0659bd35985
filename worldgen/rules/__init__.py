"""The rule tables in force: the built-in TOML files, under any house rules."""
