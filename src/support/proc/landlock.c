#include "support/proc/confinement.h"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support/io/descriptor.h"

/* The kernel's interface. It is spelled out, since headers are often older than their kernel. */
enum {
    CREATE_RULESET = 444,
    ADD_RULE = 445,
    RESTRICT_SELF = 446,
    CLOSE_RANGE = 436,
    ASK_VERSION = 1,
    PATH_BENEATH = 1,
    ONLY_ON_EXEC = 4,

    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    CHANGE_FOLDER = 0x1FF << 4, /* removing from it, and making each kind of file in it */
    MOVE_FILE = 1 << 13,
    CUT_FILE = 1 << 14,
    CONTROL_DEVICE = 1 << 15,
    REACH_SOCKET = 1 << 16,
    OF_FILES = WRITE_FILE | READ_FILE | CUT_FILE | CONTROL_DEVICE,
    SIGNALS_AND_ABSTRACT_SOCKETS = 3,
};

/* The version that brought each. A kernel refuses what it does not know. */
enum { SINCE_MOVE = 2, SINCE_CUT = 3, SINCE_DEVICE = 5, SINCE_SCOPES = 6, SINCE_SOCKET = 9 };

struct ruleset_attributes {
    uint64_t files;
    uint64_t network;
    uint64_t scopes;
};

struct __attribute__((packed)) path_beneath {
    uint64_t rights;
    int32_t fd;
};

int landlock_version(void) {
    long version = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
    return version > 0 ? (int)version : 0;
}

/* --- Files --- */

static bool allow(int ruleset, struct span paths, uint64_t rights) {
    bool ok = true;
    while (ok && rights != 0 && paths.size > 0) {
        struct stat status;
        int fd = open(span_cut(&paths, '\0').data, O_PATH | O_CLOEXEC);
        if (fd < 0) {
            ok = errno != ENOMEM && errno != EMFILE && errno != ENFILE;
            continue;
        }
        ok = fstat(fd, &status) == 0;
        struct path_beneath rule = {ok && S_ISDIR(status.st_mode) ? rights : rights & OF_FILES, fd};
        /* EBADFD is for what lies in no file system, such as a namespace. */
        ok = ok && (syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0) == 0 || errno == EBADFD);
        discard_descriptor(&fd);
    }
    return ok;
}

int landlock_open(int version, struct access_rules rules) {
    /* Any ruleset forbids moving a file to another folder, unless it allows that. */
    uint64_t moving = version >= SINCE_MOVE ? MOVE_FILE : 0;
    struct ruleset_attributes handled = {.files = moving | (rules.readable.size ? READ_FILE : 0)};
    if (rules.is_confined) {
        handled.files |= WRITE_FILE | CHANGE_FOLDER | (version >= SINCE_CUT ? CUT_FILE : 0) |
                         (version >= SINCE_DEVICE ? CONTROL_DEVICE : 0) |
                         (version >= SINCE_SOCKET ? REACH_SOCKET : 0);
        handled.scopes = version >= SINCE_SCOPES ? SIGNALS_AND_ABSTRACT_SOCKETS : 0;
    }
    int ruleset = (int)syscall(CREATE_RULESET, &handled, sizeof handled, 0);
    if (ruleset < 0 ||
        (allow(ruleset, rules.readable, READ_FILE) && allow(ruleset, rules.folder, handled.files) &&
         allow(ruleset, rules.writable, handled.files) &&
         allow(ruleset, span_of("/"), rules.is_confined ? 0 : moving)))
        return ruleset;
    discard_descriptor(&ruleset);
    return -1;
}

/* --- System calls --- */

enum call { SOCKET, SOCKETCALL, IO_URING, TRUNCATE, TRUNCATE64, OPEN, OPENAT, OPENAT2, CALLS };

/* A call is refused if the masked argument has this value, or with `is_exception`, any other. */
static const struct refusal {
    enum call call;
    int since, until; /* the versions of Landlock that need it; 0 for no end */
    uint32_t argument, mask, value;
    bool is_exception;
} refusals[] = {
    {SOCKET, .until = SINCE_SOCKET},
    /* Landlock now keeps these among the program's own processes, where Python needs them. */
    {SOCKET, SINCE_SOCKET, .mask = ~0U, .value = AF_UNIX, .is_exception = true},
    {.call = SOCKETCALL},
    {.call = IO_URING}, /* it can make sockets too */
    {TRUNCATE, .until = SINCE_CUT},
    {TRUNCATE64, .until = SINCE_CUT},
    {OPEN, .until = SINCE_CUT, .argument = 1, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY},
    {OPENAT, .until = SINCE_CUT, .argument = 2, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY},
    {OPENAT2, .until = SINCE_CUT},
};

/* The numbers of those calls, or 0 where there is none. All calls of any other ABI are refused. */
static const struct abi {
    uint32_t architecture;
    uint32_t numbers[CALLS];
} abis[] = {
    {AUDIT_ARCH_X86_64, {41, 0, 425, 76, 0, 2, 257, 437}},
    {AUDIT_ARCH_I386, {359, 102, 425, 92, 193, 5, 295, 437}},
    {AUDIT_ARCH_AARCH64, {198, 0, 425, 45, 0, 0, 56, 437}},
};

enum { X32_CALLS = 0x40000000, REFUSE = SECCOMP_RET_ERRNO | EACCES };

#define LOAD(offset) ((struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, (uint32_t)(offset)))
#define RETURN(action) ((struct sock_filter)BPF_STMT(BPF_RET | BPF_K, action))
#define UNLESS(test, value, skipped)                                                               \
    ((struct sock_filter)BPF_JUMP(BPF_JMP | (test) | BPF_K, value, 0, (uint8_t)(skipped)))

bool landlock_filter_calls(int version) {
    struct sock_filter filter[COUNT_OF(abis) * (5 + 6 * COUNT_OF(refusals)) + 2];
    struct sock_filter *next = filter;
    *next++ = LOAD(offsetof(struct seccomp_data, arch));
    for (const struct abi *abi = abis; abi < abis + COUNT_OF(abis); abi++) {
        struct sock_filter *test = next++; /* set below, once the size of its block is known */
        *next++ = LOAD(offsetof(struct seccomp_data, nr));
        *next++ = UNLESS(BPF_JGE, X32_CALLS, 1);
        *next++ = RETURN(REFUSE);
        for (const struct refusal *rule = refusals; rule < refusals + COUNT_OF(refusals); rule++) {
            if (!abi->numbers[rule->call] || version < rule->since ||
                (rule->until && version >= rule->until))
                continue;
            *next++ = UNLESS(BPF_JEQ, abi->numbers[rule->call], 5);
            *next++ = LOAD(offsetof(struct seccomp_data, args) + rule->argument * sizeof(uint64_t));
            *next++ = (struct sock_filter)BPF_STMT(BPF_ALU | BPF_AND | BPF_K, rule->mask);
            *next++ = UNLESS(BPF_JEQ, rule->value, 1);
            *next++ = RETURN(rule->is_exception ? SECCOMP_RET_ALLOW : REFUSE);
            *next++ = RETURN(rule->is_exception ? REFUSE : SECCOMP_RET_ALLOW);
        }
        *next++ = RETURN(SECCOMP_RET_ALLOW);
        *test = UNLESS(BPF_JEQ, abi->architecture, next - test - 1);
    }
    *next++ = RETURN(REFUSE);
    /* Without this flag, older kernels slow the program down to guard it against speculation. */
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                   &(struct sock_fprog){(unsigned short)(next - filter), filter}) == 0;
}

bool landlock_enter(int ruleset, bool is_confined) {
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || syscall(RESTRICT_SELF, ruleset, 0) != 0)
        return false;
    if (!is_confined)
        return true;
    /* No descriptor that the user's shell has left open may reach a confined program. */
    if (syscall(CLOSE_RANGE, STDERR_FILENO + 1, ~0U, ONLY_ON_EXEC) != 0)
        return false;
    /* Root could read our environment in /proc. It keeps only its right to open anyone's files. */
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct held[_LINUX_CAPABILITY_U32S_3];
    if (syscall(SYS_capget, &header, held) != 0)
        return false;
    uint32_t kept = held->effective & 1U << CAP_DAC_OVERRIDE;
    struct __user_cap_data_struct left[_LINUX_CAPABILITY_U32S_3] = {{kept, kept, 0}};
    return syscall(SYS_capset, &header, left) == 0;
}
