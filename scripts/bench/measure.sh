# shellcheck shell=bash
# How the benchmark measures, and prints its rows.

CPUS=$(nproc)

is_chosen() {
    [[ $1 =~ $PATTERN ]]
}

# start_table TITLE COLUMN...
start_table() {
    printf '\n## %s\n\n|' "$1"
    shift
    printf ' %s |' "$@"
    printf '\n|'
    printf ' --- |%.0s' "$@"
    echo
}

# prepare DATA: makes each of these files or folders, and reads it into memory.
prepare() {
    local data
    read -ra data <<<"$1"
    need "${data[@]}"
    ((ROUNDS == 0 || ${#data[@]} == 0)) || tar -cf - "${data[@]}" | cat >/dev/null
}

# on_every_core FOLDER COMMAND...: shares the folder's files among one COMMAND for each CPU.
on_every_core() {
    local files=("$1"/*)
    printf '%s\0' "${files[@]}" | xargs -0 -P "$CPUS" -n $(((${#files[@]} + CPUS - 1) / CPUS)) "${@:2}"
}

# Prints the wall and CPU seconds of a command line, whose output is thrown away.
seconds() {
    local TIMEFORMAT='%3R %3U %3S' times
    times=$({ time eval "$1" >/dev/null 2>errors.log; } 2>&1) || return
    awk '{ print $1, $2 + $3 }' <<<"$times"
}

# For MEASURE: the time in the kernel alone, which on one thread is both wall and CPU time.
kernel_seconds() {
    eval "$1 --stats stats.json" >/dev/null 2>errors.log || return
    awk '$1 == "\"solve\":" { print $2 + 0, $2 + 0 }' stats.json
}

# measure COMMAND: a failure is noted for the end of the run, which goes on with the next row.
measure() {
    "${MEASURE:-seconds}" "$1" || {
        echo "failed: $1: $(head -n 3 errors.log)" >>failures.log
        return 1
    }
}

# A row whose command keeps files from one round to the next must put $BUILD_NAME in their names.
# shellcheck disable=SC2034
BUILD_NAME=ours
measure_other_build() {
    BUILD_NAME=other PATH=$PWD/other-build:$PATH "${MEASURE:-seconds}" "$1"
}

# Takes a line for each round that starts with a ratio. Prints the least ratio, the largest, and then the
# whole line of the median round, so that all the figures of a row belong together.
median_round() {
    sort -g | awk '{ line[NR] = $0; ratio[NR] = $1 } END { print ratio[1], ratio[NR], line[int((NR + 1) / 2)] }'
}

# time_pairs OURS MEASURE_PEER PEER: prints "wall CPU wall CPU" for each round. It fails with the status 1
# if OURS fails, and 2 if PEER does.
time_pairs() {
    local round ours peer
    for ((round = ${WARM_UP:-0} ? 0 : 1; round <= ROUNDS; round++)); do
        ours=$(measure "$1") || return 1
        peer=$("$2" "$3") || return 2
        ((round == 0)) || echo "$ours $peer"
    done
}

# compare WORK TARGET DATA OURS PEER: one row of the table of speed.
# TARGET is the largest wall ratio allowed, "at least N", or empty. DATA lists what the commands read.
# Set WARM_UP=1 for a round that is not counted, and MEASURE to time the commands with another function.
compare() {
    is_chosen "$1" || return 0
    prepare "$3"
    ((ROUNDS > 0)) || return 0
    if [[ $AGAINST ]]; then
        compare_builds "$1" "$4"
    elif time_pairs "$4" measure "$5" >rounds.log; then
        awk '{ print $1 / $3, $2 / $4, $1, $3 }' rounds.log | median_round | awk -v work="$1" -v target="$2" '{
            ratio = sprintf("%.2f", $3) + 0
            is_missed = target ~ /^at least/ ? ratio < substr(target, 9) + 0 : target != "" && ratio > target + 0
            printf "| %s | %.2f | %.2f–%.2f | %.2f | %.3f | %.3f | %s%s |\n",
                work, $3, $1, $2, $4, $5, $6, target, is_missed ? ", **missed**" : ""
        }'
    else
        echo "| $1 | failed | | | | | $2 |"
    fi
}

# compare_builds WORK COMMAND: a row is slower if it took more CPU time in every round, and 5% more in the
# median one.
compare_builds() {
    local status=0
    time_pairs "$2" measure_other_build "$2" >rounds.log || status=$?
    case $status in
    0) awk '{ print $2 / $4, $2, $4 }' rounds.log | median_round | awk -v work="$1" '{
            verdict = $1 > 1 && $3 > 1.05 ? "**slower**" : $2 < 1 && $3 < 0.95 ? "faster" : "alike"
            printf "| %s | %.2f | %.2f–%.2f | %.3f | %.3f | %s |\n", work, $3, $1, $2, $4, $5, verdict
        }' ;;
    1) echo "| $1 | | | | | failed |" ;;
    2) echo "| $1 | | | | | the other build fails |" ;;
    esac
}

# memory WORK LIMIT DATA ARGUMENT...: one row of the table of memory, for dokubatch at -j 2.
memory() {
    [[ ! $AGAINST ]] && is_chosen "memory: $1" || return 0
    # shellcheck disable=SC2086 # DATA is a list
    need $3
    ((ROUNDS > 0)) || return 0
    if measure "command time -f %M -o memory.log dokubatch $4 -q -j 2 $(printf '%q ' "${@:5}")" >/dev/null; then
        awk -v work="$1" -v limit="$2" '{ printf "| %s | %.1f | %s |\n", work, $1 / 1024, limit }' memory.log
    else
        echo "| $1 | failed | $2 |"
    fi >>memory.md
}
