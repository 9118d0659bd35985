"""Turns a view of a world into pictures, map layers, tables and pages."""
