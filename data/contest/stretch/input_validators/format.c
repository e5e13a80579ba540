#include <stdio.h>
#include <stdlib.h>

enum { LEGAL = 42, ILLEGAL = 43, LARGEST = 1000000000 };

static void reject(const char *why) {
    (void)fprintf(stderr, "%s\n", why);
    exit(ILLEGAL);
}

/* In its plainest spelling, and followed by `end`. */
static long long read_number(long long least, long long most, int end) {
    int c = getchar();
    int sign = c == '-' ? -1 : 1;
    long long size = 0;
    c = sign < 0 ? getchar() : c;
    if (c < '0' || c > '9' || (c == '0' && sign < 0))
        reject("expected a number");
    do {
        size = size * 10 + (c - '0');
        c = getchar();
    } while (c >= '0' && c <= '9' && size > 0 && size <= LARGEST);
    if (sign * size < least || sign * size > most)
        reject("a number is out of range");
    if (c != end)
        reject(end == ' ' ? "expected a space" : "expected a line feed");
    return sign * size;
}

int main(void) {
    for (long long left = read_number(1, 1000, '\n'); left > 0; left--)
        read_number(-LARGEST, LARGEST, left > 1 ? ' ' : '\n');
    if (getchar() != EOF)
        reject("expected the end of the input");
    return LEGAL;
}
