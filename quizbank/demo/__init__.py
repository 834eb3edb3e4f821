"""A simulated class, for `make demo` and the benchmark."""
