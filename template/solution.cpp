// Wildfire on a torus, as a student would hand it in.

#include <iostream>
#include <vector>

enum { ASH, TREE, FIRE, WATER };
using Board = std::vector<std::vector<int>>;

static int next(const Board &board, int x, int y) {
    int n = board.size(), fires = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx != 0 || dy != 0) fires += board[(y + dy + n) % n][(x + dx + n) % n] == FIRE;

    switch (board[y][x]) {
    case ASH: return TREE;
    case TREE: return fires >= 2 ? FIRE : TREE;
    case FIRE: return ASH;
    default: return WATER;
    }
}

int main() {
    int n, generations;
    std::cin >> n;
    Board board(n, std::vector<int>(n)), after = board;
    for (auto &row : board)
        for (int &cell : row) std::cin >> cell;
    std::cin >> generations;

    for (int generation = 0; generation < generations; generation++) {
        for (int y = 0; y < n; y++)
            for (int x = 0; x < n; x++) after[y][x] = next(board, x, y);
        board.swap(after);
    }

    for (auto &row : board) {
        for (int cell : row) std::cout << cell << ' ';
        std::cout << '\n';
    }
}
