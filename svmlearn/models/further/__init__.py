"""The models of the later lessons. Each file has a formulation, its result and its function."""
