"""Getting the course material to its readers."""
