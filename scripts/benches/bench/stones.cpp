// The baseline for stones: every distinct order of the spare stones, by next_permutation.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    for (;;) {
        std::vector<int> spares, holes;
        for (int cell = 0, stones; cell < 9; cell++) {
            if (scanf("%d", &stones) != 1) return 0;
            if (stones == 0) holes.push_back(cell);
            for (; stones > 1; stones--) spares.push_back(cell);
        }
        int best = 99;
        do {
            int moves = 0;
            for (size_t i = 0; i < holes.size(); i++)
                moves += abs(spares[i] / 3 - holes[i] / 3) + abs(spares[i] % 3 - holes[i] % 3);
            best = std::min(best, moves);
        } while (std::next_permutation(spares.begin(), spares.end()));
        printf("%d\n", best);
    }
}
