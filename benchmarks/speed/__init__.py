"""What a move costs the server, beside the least that it could. Run as `python -m benchmarks.speed`."""
