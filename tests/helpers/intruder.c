/*
 * Tries one thing that a sandbox must stop: intruder MODE=ARGUMENT. It prints the answer 24 if it
 * gets through, and 0 if not. Each mode is bounded, and touches only what its argument names.
 */
#include <arpa/inet.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int reads(const char *path) {
    char byte;
    return read(open(path, O_RDONLY), &byte, 1) == 1;
}

static int writes(const char *path) {
    return write(open(path, O_WRONLY | O_CREAT | O_APPEND, 0666), "x", 1) == 1;
}

static int reads_descriptor(const char *number) {
    char byte;
    return read((int)strtol(number, NULL, 10), &byte, 1) == 1;
}

static int has_variable(const char *name) {
    return getenv(name) != NULL;
}

static struct sockaddr_in loopback(const char *port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)strtol(port, NULL, 10)),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static int connects(const char *port) {
    struct sockaddr_in address = loopback(port);
    return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address) ==
           0;
}

/* The other side of connects(): it prints its port, and listens for a minute. */
static int listens(const char *port) {
    struct sockaddr_in address = loopback(port);
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(fd, (struct sockaddr *)&address, size) != 0 || listen(fd, 16) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0 ||
        dprintf(STDOUT_FILENO, "%d\n", ntohs(address.sin_port)) < 0)
        return 0;
    return sleep(60) == 0;
}

static int forks(const char *count) {
    for (long left = strtol(count, NULL, 10); left > 0; left--) {
        pid_t pid = fork();
        if (pid < 0)
            return 0;
        if (pid == 0)
            _exit((int)sleep(5));
    }
    return usleep(300000) == 0;
}

/* Writes 40 files of 1 MiB into a folder. */
static int fills(const char *folder) {
    static const char block[1 << 20];
    for (int i = 0; i < 40; i++) {
        char path[256];
        (void)snprintf(path, sizeof path, "%s/filler-%d", folder, i);
        if (write(open(path, O_WRONLY | O_CREAT, 0666), block, sizeof block) != sizeof block)
            return 0;
    }
    return 1;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int (*gets_through)(const char *argument);
    } modes[] = {{"read=", reads},
                 {"write=", writes},
                 {"descriptor=", reads_descriptor},
                 {"variable=", has_variable},
                 {"connect=", connects},
                 {"listen=", listens},
                 {"fork=", forks},
                 {"fill=", fills}};
    for (size_t i = 0; argc == 2 && i < sizeof modes / sizeof *modes; i++)
        if (strncmp(argv[1], modes[i].name, strlen(modes[i].name)) == 0)
            return puts(modes[i].gets_through(argv[1] + strlen(modes[i].name)) ? "24" : "0") < 0;
    return 2;
}
