gol-bench run -e seq --edges dead
