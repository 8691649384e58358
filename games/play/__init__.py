"""The one write path: everything that changes a match goes through `writing.locked`."""
