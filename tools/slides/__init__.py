"""Lecture slides, which are quoted from the lessons by the outlines in notebooks/slides."""
