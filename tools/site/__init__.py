"""The web edition: Sphinx's settings, and the pages that differ from the repository's."""
