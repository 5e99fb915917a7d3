"""Questions, verdicts and reveals as replies. Nothing here keeps state, or knows which command is asking."""
