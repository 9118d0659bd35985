"""The most that the rules of travel accept. Each is well above real use."""

MOST_IN_PARTY = 200
MOST_SUPPLIES = 100_000
MOST_DAYS = 36_000
MOST_NAME_LENGTH = 200
MOST_ON_A_LIST = 100
MOST_GOLD = 10_000_000
