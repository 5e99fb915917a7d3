"""What /score, /analyze and /check do with an attached file. It all runs in the uploads' worker."""
