"""Twitch chat, as IRC over a WebSocket."""
