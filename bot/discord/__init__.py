"""The Discord front end. Only this package imports discord.py."""
