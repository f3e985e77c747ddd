"""The CSV files: adding to them, reading them, and `bench/run plot`."""
