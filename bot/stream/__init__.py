"""The stream front end: the overlay server and its page, Twitch chat, and `tritone stream`."""
