"""Speed and memory, measured on real servers. docs/performance.md has the figures."""
