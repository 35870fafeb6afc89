/* A Dice Duel bot that plays the first move it finds that captures nothing.
 * Two of them play all 200 turns at almost no cost, so a duel between them times the referee. */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool taken[8][8];

/* Writes a path of `steps` steps over free cells, if there is one. */
static bool find_path(int column, int row, int steps, char *path) {
    static const int right[] = {0, 0, 1, -1}, up[] = {1, -1, 0, 0};
    *path = '\0';
    if (steps == 0) return true;
    for (int way = 0; way < 4; way++) {
        int x = column + right[way], y = row + up[way];
        if (x < 0 || x > 7 || y < 0 || y > 7 || taken[x][y]) continue;
        *path = "UDRL"[way];
        taken[x][y] = true;
        bool found = find_path(x, y, steps - 1, path + 1);
        taken[x][y] = false;
        if (found) return true;
    }
    return false;
}

int main(void) {
    char first_line[32], dice[16][32], path[8];
    while (fgets(first_line, sizeof first_line, stdin)) {
        int count = atoi(first_line), i;
        memset(taken, 0, sizeof taken);
        /* In "0 A1 4 1 5 6 2 3" the owner is at 0, the cell at 2 and 3, and the top face at 5. */
        for (i = 0; i < count; i++) {
            if (!fgets(dice[i], sizeof dice[i], stdin)) return 1;
            taken[dice[i][2] - 'A'][dice[i][3] - '1'] = true;
        }
        for (i = 0; i < count; i++) {
            const char *die = dice[i];
            if (die[0] == '0' && find_path(die[2] - 'A', die[3] - '1', die[5] - '0', path)) break;
        }
        if (i == count) return 1;
        printf("%.2s %s\n", dice[i] + 2, path);
        fflush(stdout);
    }
    return 0;
}
