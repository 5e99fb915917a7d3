"""The rules of study that involve time or a record: what is due, what comes next, days and weeks."""
