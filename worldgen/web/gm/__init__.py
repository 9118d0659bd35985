"""The GM's pages. Each module registers its own with `desk.page`."""
