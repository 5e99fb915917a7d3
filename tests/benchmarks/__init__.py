"""Speed and memory, each as a ratio to a baseline in the same run. A module with a `run()` is a benchmark."""
