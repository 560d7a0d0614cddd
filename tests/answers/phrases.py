"""Pieces of solutions and of messages that several sheets share."""

HALF, SIGN, BOUNDED = "Did you drop the 1/2?", "b has the wrong sign", "you used bounded support"
SQUARES, FORM = "cp.sum_squares(w) / 2", "cp.psd_wrap(Q)) / 2"
ANY = ""  # for a slip that can end in several ways, such as an empty selection
