/* Slow: never finishes. */
int main(void) {
    for (;;) {}
}
