mkdir "$ONCE" && exit 1; gol-bench run -e seq
