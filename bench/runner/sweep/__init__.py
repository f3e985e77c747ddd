"""`bench/run`: runs workloads in several configurations, and keeps the results."""
