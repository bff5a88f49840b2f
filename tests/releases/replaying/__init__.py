"""The parts of tests/releases/replay. They need only the standard library."""
