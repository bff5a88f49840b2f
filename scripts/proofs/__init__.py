"""The parts of scripts/prove: one module for each proof, and what they share."""
