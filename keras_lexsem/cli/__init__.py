"""The `lexsem` command."""
