"""One file per formulation, and beside them what they share: solving, certifying, comparing."""
