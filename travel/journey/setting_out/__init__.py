"""Roles, preparations and the Group Travel Test."""
