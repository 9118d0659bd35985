"""What the GM and the players are each shown of a world or a campaign."""
