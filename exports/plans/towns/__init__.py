"""The plans of villages, towns and cities."""
