"""Grade submitted sheets through nbval: collect, match, run under limits, report."""
