"""The game as the learned bots see it: whole numbers, bit masks and small networks.

`policy` runs this package as plain Python, and `compiled` hands the same functions to numba. So
whatever a playout calls keeps to what numba can compile, and allocates nothing.
"""
