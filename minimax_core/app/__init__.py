"""The callers of the core: the command line, and the jobs that pages ask for."""
