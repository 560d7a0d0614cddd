"""The public model functions, and the numerics between them and the reference layer."""
