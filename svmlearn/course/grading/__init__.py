"""Grade submitted sheets through nbval: collect, recognise, match, run in isolation, report."""
