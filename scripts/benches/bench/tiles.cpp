// The baseline for tiles: a recursive flood fill behind scanf.
#include <cstdio>

static char room[32][32];
static int w, h;

static int flood(int y, int x) {
    if (y < 0 || x < 0 || y >= h || x >= w || room[y][x] == '#') return 0;
    room[y][x] = '#';
    return 1 + flood(y + 1, x) + flood(y - 1, x) + flood(y, x + 1) + flood(y, x - 1);
}

int main() {
    while (scanf("%d %d", &w, &h) == 2 && w) {
        int start_y = 0, start_x = 0;
        for (int y = 0; y < h; y++) {
            if (scanf("%31s", room[y]) != 1) return 1;
            for (int x = 0; x < w; x++)
                if (room[y][x] == '@') start_y = y, start_x = x;
        }
        printf("%d\n", flood(start_y, start_x));
    }
}
