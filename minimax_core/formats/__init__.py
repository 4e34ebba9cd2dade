"""Text to tree and back, in each way that people write one."""
