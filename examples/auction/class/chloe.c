/* Does not compile. */
#include <stdio.h>

int main(void) {
    while (scanf("%*d %*d %d %*d", &value) == 1) printf("%d\n", value);
}
