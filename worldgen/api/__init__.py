"""`World` and `Campaign`, as users see them."""
