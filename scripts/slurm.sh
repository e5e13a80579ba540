#!/usr/bin/env bash
# Runs a dokubatch job as a Slurm job array, and joins the shards.
set -euo pipefail

usage() {
    cat <<EOF
usage: ${0##*/} -n SHARDS -d DIR [-o REPORT] [--stats FILE] [--sbatch OPTION]... COMMAND [ARGUMENT...]

Freezes the list of files, runs "dokubatch COMMAND ARGUMENT..." in SHARDS parts, waits, and
joins the reports into REPORT (default: standard output; .gz is compressed). COMMAND is solve,
check, validate, run, judge or verify. DIR holds the shards. Run it again with the same files, command
and version, and only the missing ones run.
Every node must see DIR, the inputs and the program. --stats needs jq.

Exit status: as for dokubatch; 2 also if Slurm refuses the job, or a shard is lost or has failed.
\$DOKUBATCH names the program, if it is not on the PATH.
EOF
}

die() {
    echo "${0##*/}: $*" >&2
    exit 2
}

read_options() {
    while [[ ${1:-} == -* ]]; do
        case $1 in
        -h | --help) usage && exit ;;
        -n) shards=${2:-} ;;
        -d) dir=${2:-} ;;
        -o) report=${2:-} ;;
        --stats) stats=${2:-} ;;
        --sbatch) sbatch_options+=("${2:-}") ;;
        *) die "unknown option $1; try --help" ;;
        esac
        shift 2 || die "$1 needs a value"
    done
    [[ $shards =~ ^[1-9][0-9]*$ && -n $dir ]] || die "it needs -n SHARDS and -d DIR; try --help"
    [[ ${1:-} =~ ^(solve|check|validate|run|judge|verify)$ ]] ||
        die "the command is solve, check, validate, run, judge or verify"
    job=("$@")
    local argument previous=
    for argument; do
        [[ $previous != --format ]] || argument=--format=$argument
        case $argument in
        --) break ;;
        - | -o* | --output | --output=* | --stats* | --shard* | --junit* | --format=judge | \
            --html* | --markdown* | --strengthen* | --minimize*)
            die "$argument does not fit a job in shards"
            ;;
        esac
        previous=$argument
    done
}

# The manifest lacks what options name, so this finds the solutions and the languages.
list_sources() {
    local word previous=
    for word in "${job[@]}"; do
        case $previous=$word in
        --solutions=* | --languages=*) find -L "$word" -type f ;;
        *=--solutions=* | *=--languages=*) find -L "${word#*=}" -type f ;;
        *) [[ ! -d $word ]] || find -L "$word" -type f -path '*/submissions/*' ;;
        esac
        previous=$word
    done | sort
}

# All that a finished shard depends on. The version's first words leave out this node's kernel.
describe_job() {
    "$dokubatch" --version | cut -d' ' -f1,2
    printf '%q\n' "$PWD" "$shards" "${job[@]}"
    { cat "$dir/manifest" && [[ ${job[0]} =~ judge|verify ]] && list_sources; } |
        tr '\n' '\0' | xargs -0r stat -L -c '%s %y %n' -- 2>&1 || true
    local word is_program=false
    for word in "${job[@]}"; do
        if $is_program && [[ -f $word ]]; then cksum <"$word"; fi
        [[ $word != -- ]] || is_program=true
    done
}

freeze() {
    "$dokubatch" "${job[0]}" -q --list -o "$dir/manifest" "${job[@]:1}" || exit 2
    describe_job >"$dir/job.new"
    cmp -s "$dir/job.new" "$dir/job" || rm -f "$dir"/shard-*
    mv "$dir/job.new" "$dir/job"
}

is_done() {
    [[ -f $dir/shard-$1.status && -f $dir/shard-$1.csv.gz && -f $dir/shard-$1.json ]]
}

missing_shards() {
    local shard
    for ((shard = 1; shard <= shards; shard++)); do
        is_done "$shard" || echo "$shard"
    done
}

# Turns the lines 1, 2, 3 and 7 into 1-3,7, since Slurm refuses a list of a few hundred numbers.
as_ranges() {
    awk 'function flush() { printf "%s%s", first, (last > first ? "-" last : "") }
         NR > 1 && $1 > last + 1 { flush(); printf "," }
         NR == 1 || $1 > last + 1 { first = $1 }
         { last = $1 }
         END { flush() }'
}

# This runs on a node. A shard counts only once its status is written, and that comes last.
# shellcheck disable=SC2317 # the task that submit() writes calls it
run_shard() {
    local name=$dir/shard-$SLURM_ARRAY_TASK_ID status=0
    "$dokubatch" "${job[0]}" -q --manifest "$dir/manifest" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
        -o "$name.csv.gz" --stats "$name.json" "${job[@]:1}" || status=$?
    ((status <= 1)) || exit "$status"
    echo "$status" >"$name.new" && mv "$name.new" "$name.status"
}

# With --clusters, sbatch prints ID;CLUSTER, and the same ID may be another job on this cluster.
# shellcheck disable=SC2317 # a trap calls it
cancel() {
    local id cluster
    until [[ -s $dir/id ]] || ! kill -0 "$1" 2>/dev/null; do sleep 0.1; done
    if IFS=';' read -r id cluster <"$dir/id"; then
        scancel ${cluster:+"--clusters=$cluster"} "$id"
    fi
    kill "$1" 2>/dev/null || true
    exit 2
}

submit() {
    {
        echo '#!/usr/bin/env bash'
        declare -p dokubatch dir shards job
        declare -f run_shard
        echo run_shard
    } >"$dir/task.sh"
    : >"$dir/id"
    trap 'cancel $!' INT TERM HUP
    # Its exit status is that of the worst task; the files say more exactly which are lost.
    sbatch --parsable --wait --job-name dokubatch --array "$1" --output "${dir//%/%%}/shard-%a.log" \
        "${sbatch_options[@]}" "$dir/task.sh" >"$dir/id" 9>&- &
    wait $! || true
    trap - INT TERM HUP
    grep -q '^[0-9]' "$dir/id" || die "Slurm refused the job, so no shard was started"
}

# shellcheck disable=SC2317 # write() calls it
joined_report() {
    local shard
    for ((shard = 1; shard <= shards; shard++)); do
        gzip -dc "$dir/shard-$shard.csv.gz" | tail -n +$((shard == 1 ? 1 : 2)) || return
    done
}

# Percentiles cannot be joined exactly: these are the middle median and the largest p99.
# shellcheck disable=SC2317 # write() calls it
joined_stats() {
    jq --slurp '
        def total(f): map(f) | add;
        (map(select(.files > 0).file_seconds)) as $times
        | (map(.wall_seconds) | max) as $wall
        | {shards: length, files: total(.files), cases: total(.cases), errors: total(.errors),
           skipped: total(.skipped), cases_right: total(.cases_right),
           files_failing: total(.files_failing), program_cpu_seconds: total(.program_cpu_seconds),
           bytes_read: total(.bytes_read),
           bytes_inflated: total(.bytes_inflated), wall_seconds: $wall,
           cpu_seconds: total(.cpu_seconds), cases_per_second: (total(.cases) / $wall | floor),
           peak_rss_kib: (map(.peak_rss_kib) | max), threads: total(.threads),
           kernel: (map(.kernel) | unique | join(",")), inflate: (map(.inflate) | unique | join(",")),
           stage_seconds: {read: total(.stage_seconds.read), parse: total(.stage_seconds.parse),
                           solve: total(.stage_seconds.solve), write: total(.stage_seconds.write)},
           file_seconds: {min: ($times | map(.min) | min // 0),
                          median: ($times | map(.median) | sort | .[length / 2 | floor] // 0),
                          p99: ($times | map(.p99) | max // 0), max: ($times | map(.max) | max // 0)},
           slowest: (map(.slowest[]) | sort_by(-.seconds) | .[:10])}' "$dir"/shard-*.json
}

# write FILE FUNCTION: the file appears whole or not at all.
write() {
    local filter=cat draft=$1.$$~
    [[ $1 != *.gz ]] || filter=gzip
    if [[ $1 == - ]]; then
        "$2"
    elif [[ -e $1 && ! -f $1 ]]; then
        "$2" >"$1"
    elif ! { "$2" | "$filter" >"$draft" && mv "$draft" "$1"; }; then
        rm -f "$draft"
        return 1
    fi
}

trap 'exit 2' ERR
set -E
shards='' dir='' report=- stats='' sbatch_options=() job=()
read_options "$@"
for tool in sbatch ${stats:+jq}; do
    command -v "$tool" >/dev/null || die "$tool is not installed"
done
dokubatch=$(PATH=$(dirname "$0")/../build:$(dirname "$0"):$PATH command -v "${DOKUBATCH:-dokubatch}") ||
    die "cannot find dokubatch"
mkdir -p "$dir"
exec 9>>"$dir/lock"
flock --nonblock 9 || die "another run is still using $dir"

freeze
missing=$(missing_shards)
[[ -z $missing ]] || submit "$(as_ranges <<<"$missing")"
missing=$(missing_shards)
for shard in $missing; do
    echo "shard $shard/$shards is lost or has failed: $(tail -n 1 "$dir/shard-$shard.log" 2>/dev/null || echo 'it left no log')" >&2
done
[[ -z $missing ]] || die "run the same command again to redo only shards $(as_ranges <<<"$missing")"

cat "$dir"/shard-*.log >&2 2>/dev/null || true
write "$report" joined_report || die "cannot write $report"
[[ -z $stats ]] || write "$stats" joined_stats || die "cannot write $stats"
exit "$(sort -r "$dir"/shard-*.status | sed -n 1p)"
