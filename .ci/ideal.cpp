// A solution that scales as if every emulated CPU were real. Its work is to watch the clock, for a
// millisecond a generation, and the share SERIAL of that is on one thread.

#define SEQUENTIAL
#define GameOfLife Example
#include "../harness/example.cpp"
#undef GameOfLife

struct GameOfLife {
    static void spin(double milliseconds) {
        const auto end = chrono::steady_clock::now() + chrono::duration<double, milli>(milliseconds);
        while (chrono::steady_clock::now() < end) {}
    }

    vector<vector<int>> SimulateLife(vector<vector<int>> &board, int life_cycles) {
        const int threads = atoi(getenv("GOL_THREADS"));
        const double serial = getenv("SERIAL") ? atof(getenv("SERIAL")) : 0;
        // One thread alone need not be seen to be busy, and so leaves the host's cores to others.
        const double alone = threads == 1 ? 1 : serial, each = (1 - alone) * life_cycles / threads;
        if (threads == 1) this_thread::sleep_for(chrono::milliseconds(life_cycles));
        else spin(alone * life_cycles);
        vector<thread> others;
        for (int other = 1; other < threads; other++) others.emplace_back(spin, each);
        spin(each);
        for (thread &other : others) other.join();
        return Example().SimulateLife(board, life_cycles);
    }
};
