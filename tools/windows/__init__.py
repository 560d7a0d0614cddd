"""Try the project with Windows builds of Python and of every library, under Wine."""
