/* Does not compile: a semicolon is missing. */
#include <stdio.h>

int main(void) {
    puts("0 RIGHT")
}
