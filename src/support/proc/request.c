#include "support/proc/serve.h"

#include <sys/socket.h>

#include "support/io/descriptor.h"

enum { MOST_DESCRIPTORS = STREAMS + 3 };

struct rights {
    _Alignas(struct cmsghdr) char bytes[CMSG_SPACE(MOST_DESCRIPTORS * sizeof(int))];
};

static int *descriptor_at(struct request *request, size_t index) {
    int *const of_wiring[] = {&request->wiring.input, &request->wiring.output,
                              &request->wiring.states};
    return index < STREAMS ? &request->files[index] : of_wiring[index - STREAMS];
}

static size_t descriptor_count(const struct request *request) {
    return request->has_wiring ? MOST_DESCRIPTORS : STREAMS;
}

bool request_send(int socket, struct request *request) {
    struct rights rights = {0};
    size_t count = descriptor_count(request);
    struct msghdr message = {.msg_iov = &(struct iovec){request, sizeof *request},
                             .msg_iovlen = 1,
                             .msg_control = rights.bytes,
                             .msg_controllen = CMSG_SPACE(count * sizeof(int))};
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    header->cmsg_len = CMSG_LEN(count * sizeof(int));
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    for (size_t i = 0; i < count; i++)
        memcpy(CMSG_DATA(header) + i * sizeof(int), descriptor_at(request, i), sizeof(int));
    return sendmsg(socket, &message, MSG_NOSIGNAL) > 0;
}

/* Any message will do: the launcher only sees that the socket can be read. */
void request_kill(int socket) {
    (void)send(socket, "", 1, MSG_NOSIGNAL);
}

bool request_receive(int socket, struct request *request) {
    struct rights rights;
    struct msghdr message = {.msg_iov = &(struct iovec){request, sizeof *request},
                             .msg_iovlen = 1,
                             .msg_control = rights.bytes};
    ssize_t got;
    do { /* it passes over the message of request_kill() */
        message.msg_controllen = sizeof rights.bytes;
        got = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
    } while (got == 1);
    if (got != sizeof *request)
        return false;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    size_t count = header ? (header->cmsg_len - CMSG_LEN(0)) / sizeof(int) : 0;
    for (size_t i = 0; i < MOST_DESCRIPTORS; i++)
        *descriptor_at(request, i) = -1;
    for (size_t i = 0; i < count; i++)
        memcpy(descriptor_at(request, i), CMSG_DATA(header) + i * sizeof(int), sizeof(int));
    if (count < descriptor_count(request))
        request_close(request);
    return true;
}

void request_close(struct request *request) {
    for (size_t i = 0; i < MOST_DESCRIPTORS; i++)
        discard_descriptor(descriptor_at(request, i));
}
