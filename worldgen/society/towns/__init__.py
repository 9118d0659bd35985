"""Settlements: their people, shops, jobs and gossip."""
