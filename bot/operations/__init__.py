"""What an operator needs of a running bot: its health, its metrics and a check of its set-up."""
