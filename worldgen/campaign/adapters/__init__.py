"""The land, sky, dice and memory of a campaign, in the forms that the engine asks for."""
