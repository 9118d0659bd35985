"""The insides of sites: their situations, plans and stock."""
