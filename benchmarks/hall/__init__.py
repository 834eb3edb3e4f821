"""The parts of `exam_hall`."""
