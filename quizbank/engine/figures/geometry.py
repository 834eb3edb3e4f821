"""Points, boxes and segments on the page, where y runs downwards."""

from math import dist

Point = tuple[float, float]
Segment = tuple[Point, Point]
Box = tuple[float, float, float, float]  # left, top, right, bottom


def box_around(centre: Point, width: float, height: float) -> Box:
    x, y = centre
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def distance_to_line(point: Point, line: Segment) -> float:
    (x0, y0), (x1, y1) = line
    return abs((x1 - x0) * (point[1] - y0) - (y1 - y0) * (point[0] - x0)) / dist(*line)


def clip(segment: Segment, box: Box) -> Segment | None:
    """The part of a segment that lies in a box, by the Liang-Barsky method."""
    start, end = segment
    enters, leaves = 0.0, 1.0
    for axis in (0, 1):
        low, high = box[axis] - start[axis], box[axis + 2] - start[axis]
        step = end[axis] - start[axis]
        if step:
            near, far = (low / step, high / step) if step > 0 else (high / step, low / step)
            enters, leaves = max(enters, near), min(leaves, far)
            if enters > leaves:
                return None
        elif low > 0 or high < 0:
            return None
    return between(start, end, enters), between(start, end, leaves)
