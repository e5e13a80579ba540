# shellcheck shell=bash
# The rows for more threads than CPUs, for less than one CPU, and for ten times the work.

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

solve='dokubatch solve -q'
one='10m.in.gz'

compare '16 threads on one file, against 2' '' $one "$solve -j 16 $one" "$solve -j 2 $one"
compare '16 threads on 2,000 files, against 2' '' 2000 "$solve -j 16 2000" "$solve -j 2 2000"
if is_chosen quota && make_quota; then
    compare 'a quota of half a CPU, against one free thread' '' $one \
        "under_quota $solve $one" "$solve -j 1 $one"
fi
compare 'scaling: solve, ten times the cases' 12 "$one 1m.in.gz" "$solve $one" "$solve 1m.in.gz"
compare 'scaling: check, ten times the cases' 12 "$one 10m.ans.gz 1m.in.gz 1m.ans.gz" \
    "dokubatch check -q $one" 'dokubatch check -q 1m.in.gz'
compare 'scaling: solve, ten times the files in a zip' 12 '100k.zip 10k.zip' \
    "$solve 100k.zip" "$solve 10k.zip"
compare 'scaling: check, ten times the files in a tar.gz' 12 '100k-pairs.tar.gz 10k-pairs.tar.gz' \
    'dokubatch check -q 100k-pairs.tar.gz' 'dokubatch check -q 10k-pairs.tar.gz'
