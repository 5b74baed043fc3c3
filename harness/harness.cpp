// Wraps the assignment's class as a program that gol-bench can check and time.
//
//   g++ -O2 -pthread -I. -DSOLUTION='"my_life.cpp"' harness/harness.cpp -o life
//
// The solution defines class GameOfLife with
//
//   vector<vector<int>> SimulateLife(vector<vector<int>> &board, int life_cycles);
//
// The program reads a course board, prints the result, and reports the time of that one call.

#include <cctype>
#include <chrono>
#include <climits>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

using namespace std;  // Solutions to the assignment expect it.

#ifndef SOLUTION
#error "name the solution's file: -DSOLUTION='\"my_life.cpp\"'"
#endif
#define main main_of_the_solution  // If it has one, that is never called.
#include SOLUTION
#undef main

static int refuse_input(const string &cause) {
    cerr << "error: " << cause << '\n';
    return 2;
}

// Gives the next byte of the input, or EOF. With cin or getchar, reading would outlast many runs.
static int read_byte() {
    static unsigned char buffer[1 << 16];
    static size_t next = 0, end = 0;
    if (next == end) {
        next = 0;
        end = fread(buffer, 1, sizeof buffer, stdin);
    }
    return next < end ? buffer[next++] : EOF;
}

// Gives the next number, or -1 if there is none.
static int read_number() {
    int next = read_byte();
    while (isspace(next)) next = read_byte();
    if (!isdigit(next)) return -1;
    long long number = 0;
    for (; isdigit(next); next = read_byte()) {
        number = 10 * number + (next - '0');
        if (number > INT_MAX) return -1;
    }
    return next == EOF || isspace(next) ? number : -1;
}

int main() {
    const int n = read_number();
    if (n < 1 || n > 65536) return refuse_input("the input must start with a size from 1 to 65536");
    vector<vector<int>> board;
    for (int y = 0; y < n; y++) {
        board.emplace_back(n);
        for (int &cell : board.back()) {
            cell = read_number();
            if (cell < 0 || cell > 255) {
                return refuse_input("row " + to_string(y + 1) + " needs " + to_string(n) + " cells from 0 to 255");
            }
        }
    }
    int life_cycles = read_number();
    if (life_cycles < 0) return refuse_input("the input must end with a number of generations");

    GameOfLife game;
    const auto start = chrono::steady_clock::now();
    const vector<vector<int>> result = game.SimulateLife(board, life_cycles);
    const chrono::duration<double> took = chrono::steady_clock::now() - start;

    for (const vector<int> &row : result) {
        string line;
        for (int cell : row) line += to_string(cell) + ' ';
        cout << line << '\n';
    }
    cerr << "seconds: " << took.count() << '\n';
    return cout.flush() ? 0 : 2;
}
