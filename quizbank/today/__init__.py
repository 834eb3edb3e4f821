"""A student's home: their goal, the plan to it, and each day's session."""
