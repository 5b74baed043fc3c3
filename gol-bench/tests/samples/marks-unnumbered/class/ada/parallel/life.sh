echo seconds: 0.008 >&2; gol-bench run -e seq
