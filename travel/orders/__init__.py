"""What each command does at once."""
