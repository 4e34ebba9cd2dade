"""The site around the core: Markdown fences, built assets and an MkDocs plugin."""
