/* Life on OpenMP, with a byte for each cell and one barrier a generation: the peer for what one
 * exchange costs.
 *
 *   ./openmp SIDE GENERATIONS THREADS < board
 *
 * The board is rows of the digits 0 and 1. It prints the seconds, and then the last board. */

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { CACHE_LINE = 64 };

typedef unsigned char Cell;

/* A row has a ghost cell at each end, which copies the far end. */
static void wrap(Cell *row, int side) {
    row[0] = row[side];
    row[side + 1] = row[1];
}

static void step_row(const Cell *above, const Cell *row, const Cell *below, Cell *restrict next, int side) {
    for (int x = 1; x <= side; x++) {
        Cell live = row[x - 1] + row[x + 1];
        live += above[x - 1] + above[x] + above[x + 1];
        live += below[x - 1] + below[x] + below[x + 1];
        next[x] = (live | row[x]) == 3;
    }
    wrap(next, side);
}

int main(int argc, char **argv) {
    if (argc != 4) return EXIT_FAILURE;
    const int side = atoi(argv[1]);
    const int generations = atoi(argv[2]);
    const int threads = atoi(argv[3]);

    /* Whole cache lines, so that two threads never write to the same one. */
    const size_t stride = ((side + 1) / CACHE_LINE + 1) * CACHE_LINE;
    Cell *even = aligned_alloc(CACHE_LINE, side * stride);
    Cell *odd = aligned_alloc(CACHE_LINE, side * stride);
    if (!even || !odd) return EXIT_FAILURE;
    for (int y = 0; y < side; y++) {
        for (int x = 1; x <= side; x++) {
            if (scanf("%1hhu", &even[y * stride + x]) != 1) return EXIT_FAILURE;
        }
        wrap(&even[y * stride], side);
    }

    const double start = omp_get_wtime();
#pragma omp parallel num_threads(threads)
    for (int generation = 0; generation < generations; generation++) {
        const Cell *now = generation % 2 ? odd : even;
        Cell *next = generation % 2 ? even : odd;
#pragma omp for schedule(static)
        for (int y = 0; y < side; y++) {
            const int up = y == 0 ? side - 1 : y - 1;
            const int down = y == side - 1 ? 0 : y + 1;
            step_row(&now[up * stride], &now[y * stride], &now[down * stride], &next[y * stride], side);
        }
    }
    printf("%.9f\n", omp_get_wtime() - start);

    const Cell *last = generations % 2 ? odd : even;
    for (int y = 0; y < side; y++) {
        for (int x = 1; x <= side; x++) putchar('0' + last[y * stride + x]);
        putchar('\n');
    }
    return EXIT_SUCCESS;
}
