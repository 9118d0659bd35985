"""Journeys: roles and preparations before the daily travel, encounters along it, and an end."""
