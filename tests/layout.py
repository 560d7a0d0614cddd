"""What can be checked about a picture without looking at it."""

from itertools import combinations


def assert_nothing_is_clipped_or_covered(figure):
    boxes = [part.get_tightbbox().padded(-1) for part in (*figure.axes, *figure.legends)]
    for box in boxes:
        assert figure.bbox.contains(*box.min), "clipped at the left or bottom"
        assert figure.bbox.contains(*box.max), "clipped at the right or top"
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
