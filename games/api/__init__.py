"""The HTTP and WebSocket API for programs. It uses the same write path and seat view as the pages."""
