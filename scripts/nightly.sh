#!/usr/bin/env bash
# Runs a dokubatch job and compares its report with a baseline. It is silent until something changes.
set -euo pipefail

usage() {
    cat <<EOF
usage: ${0##*/} [--slower RATIO] DIR COMMAND [ARGUMENT...]
       ${0##*/} --accept DIR

Runs "dokubatch COMMAND ARGUMENT..." and keeps its report in DIR. The first report becomes
the baseline, and so does one that only adds files. Any other change is printed, night
after night, until --accept makes the latest report the baseline.

Exit status: 0 no change, 1 a change, 2 the job failed or is still running.
\$DOKUBATCH names the program, if it is not on the PATH.
EOF
}

die() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# The lock is the kernel's, so it cannot outlive a run that was killed.
lock() {
    mkdir -p "$dir"
    exec 9>>"$dir/lock"
    flock --nonblock 9 || die "another run is still using $dir"
}

adopt() {
    cp "$dir/latest.csv.gz" "$dir/baseline.new"
    mv "$dir/baseline.new" "$dir/baseline.csv.gz"
}

# Drops the rows of new files. Those start with case 1; cases added to a known file do not.
without_new_files() {
    awk '/^added,.*,[0-9]*,,,$/ {
             file = $0
             sub(/,[0-9]*,,,$/, "", file)
             if ($0 ~ /,1?,,,$/)
                 new_file = file
             if (file == new_file)
                 next
         }
         { print }'
}

run_job() {
    local argument status=0
    for argument; do
        case $argument in
        --) break ;;
        -o* | --output* | --failures | judge | --format=judge)
            die "$argument does not fit here: the baseline is the report with a row for every file"
            ;;
        esac
    done
    "$dokubatch" "$1" -q -o "$dir/latest.csv.gz" --stats "$dir/latest.json" "${@:2}" \
        </dev/null 2>"$dir/latest.log" || status=$?
    if ((status > 1)); then
        tail -n 20 "$dir/latest.log" >&2
        die "the job failed with exit status $status"
    fi
}

compare() {
    local status=0 count
    "$dokubatch" diff -q "${slower[@]}" "$dir/baseline.csv.gz" "$dir/latest.csv.gz" |
        without_new_files >"$dir/changes.csv" || status=$?
    ((status <= 1)) || die "the reports in $dir cannot be compared"
    count=$(($(wc -l <"$dir/changes.csv") - 1))
    if ((count == 0)); then
        ((status == 0)) || adopt
        return
    fi
    echo "Changes since the baseline: $count, all in $dir/changes.csv"
    head -n 21 "$dir/changes.csv"
    echo "If they are right: $0 --accept $dir"
    exit 1
}

trap 'exit 2' ERR
set -E
slower=()
case ${1:-} in
-h | --help)
    usage
    exit
    ;;
--slower)
    (($# > 2)) || die "--slower needs a ratio"
    slower=("$1" "$2")
    shift 2
    ;;
--accept)
    dir=${2:-}
    [[ -f $dir/latest.csv.gz ]] || die "there is no report to accept in '$dir'"
    lock
    adopt
    exit
    ;;
esac
if (($# < 2)); then
    usage >&2
    exit 2
fi
[[ $2 =~ ^(solve|check|validate|run)$ ]] || die "the command is solve, check, validate or run, not '$2'"

dir=$1
dokubatch=${DOKUBATCH:-$(PATH=$(dirname "$0")/../build:$(dirname "$0"):$PATH command -v dokubatch || echo dokubatch)}
lock
run_job "${@:2}"
if [[ -f $dir/baseline.csv.gz ]]; then
    compare
else
    adopt
fi
