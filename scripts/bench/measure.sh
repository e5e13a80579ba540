# shellcheck shell=bash
# How the benchmark measures. Each function prints one row of a Markdown table.

is_chosen() {
    [[ $1 =~ $PATTERN ]]
}

median() {
    sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

# Prints the wall and CPU seconds of a command line, whose output is thrown away.
seconds() {
    local TIMEFORMAT='%3R %3U %3S' times
    times=$({ time eval "$1" >/dev/null 2>errors.log; } 2>&1) || {
        echo "failed: $1" >&2
        cat errors.log >&2
        return 1
    }
    awk '{ print $1, $2 + $3 }' <<<"$times"
}

row() {
    awk -v work="$1" -v wall="$2" -v cpu="$3" -v ours="$4" -v peer="$5" -v target="$6" 'BEGIN {
        printf "| %s | %.2f | %.2f | %.3f | %.3f | %s |\n", work, wall, cpu, ours, peer, target
    }'
}

# compare WORK TARGET DATA OURS PEER: runs both in turn, after one round that warms the caches.
compare() {
    is_chosen "$1" || return 0
    # shellcheck disable=SC2086 # DATA is a list
    need $3
    local round ours peer
    for ((round = 0; round <= ROUNDS; round++)); do
        ours=$("${MEASURE:-seconds}" "$4")
        peer=$("${MEASURE:-seconds}" "$5")
        ((round == 0)) || echo "$ours $peer"
    done >rounds.log
    row "$1" "$(awk '{ print $1 / $3 }' rounds.log | median)" \
        "$(awk '{ print $2 / $4 }' rounds.log | median)" \
        "$(cut -d' ' -f1 rounds.log | median)" "$(cut -d' ' -f3 rounds.log | median)" "$2"
}

# For MEASURE: the time in the kernel alone, which on one thread is both wall and CPU time.
kernel_seconds() {
    eval "$1 --stats stats.json" >/dev/null
    awk '$1 == "\"solve\":" { print $2 + 0, $2 + 0 }' stats.json
}

# memory WORK LIMIT DATA ARGUMENT...: the peak resident size of dokubatch at -j 2.
memory() {
    is_chosen "memory: $1" || return 0
    # shellcheck disable=SC2086 # DATA is a list
    need $3
    command time -f %M -o memory.log dokubatch "${@:4}" -q -j 2 >/dev/null
    awk -v work="$1" -v limit="$2" '{ printf "| %s | %.1f | %s |\n", work, $1 / 1024, limit }' memory.log
}

# Makes a cgroup with half a CPU, and names it in QUOTA. It fails without the right to.
make_quota() {
    QUOTA=/sys/fs/cgroup/dokubatch-bench
    [[ -d /sys/fs/cgroup/cpu ]] && QUOTA=/sys/fs/cgroup/cpu/dokubatch-bench
    mkdir -p "$QUOTA" 2>/dev/null || return 1
    trap 'rmdir "$QUOTA"' EXIT
    if [[ -e $QUOTA/cpu.max ]]; then
        echo '50000 100000' >"$QUOTA/cpu.max"
    else
        [[ -e $QUOTA/cpu.cfs_quota_us ]] && echo 50000 >"$QUOTA/cpu.cfs_quota_us"
    fi
}

under_quota() (
    echo "$BASHPID" >"$QUOTA/cgroup.procs"
    exec "$@"
)
