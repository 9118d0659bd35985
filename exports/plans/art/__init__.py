"""Small drawings, seen from above. Each is centred on 0, with its back to the north."""
