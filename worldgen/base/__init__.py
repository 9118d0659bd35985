"""What every other part stands on: errors, limits, dice, the calendar, and reading users' files."""
