# shellcheck shell=bash
# The model of how many threads `solve` can keep busy: all its CPU time over its longest serial stage.

make_1m_in_bgz() { need 1m.in && bgzip <1m.in >"$1"; }
make_1m_in_zst() { need 1m.in && zstd -q <1m.in >"$1"; }

# stage_seconds KEYS: the sum of those statistics in stats.json.
stage_seconds() {
    awk -v keys="^\"($1)\":" '$1 ~ keys { sum += $2 } END { print sum }' stats.json
}

# threads_row NAME PATH STAGE KEYS [ARGUMENT...]: the serial stage is those statistics, of another run if
# there are arguments for one. Writing the CSV to a file is a second serial stage.
threads_row() {
    ((ROUNDS > 0)) || return 0
    local solve=(dokubatch solve -q -j 1 --stats stats.json "$2") round all
    dokubatch solve -q "$2" >threads.csv
    for ((round = 0; round < ROUNDS; round++)); do
        rm -f out.csv
        "${solve[@]}" >/dev/null
        all=$(stage_seconds cpu_seconds)
        (($# == 4)) || "${solve[@]}" "${@:5}" >/dev/null
        echo "$all $(stage_seconds "$4") $(measure 'dd if=threads.csv of=out.csv bs=1M status=none')"
    done | awk '{ print $1 / $2, $1, $2, ($1 + $3) / ($2 > $3 ? $2 : $3) }' | median_round |
        awk -v name="$1" -v stage="$3" '{
            printf "| %s | %.0f | %s | %.1f | %.1f | %.1f–%.1f | %.1f |\n",
                name, 1000 * $4, stage, 1000 * $5, $3, $1, $2, $6
        }'
}

print_threads() {
    start_table 'More than two cores' container 'all, ms' 'serial stage' 'its ms' threads spread 'with CSV to a file'
    is_chosen "model of threads" || return 0
    need 1m.in 1m.in.gz 1m.in.bgz 1m.in.zst
    threads_row 'one plain file' 1m.in 'reading and parsing' 'read|parse'
    local pair
    for pair in gzip:gz BGZF:bgz zstd:zst; do
        threads_row "one ${pair%:*} file" "1m.in.${pair#*:}" unpacking read
    done
    # An empty shard does all that comes before the members are shared out, and nothing else.
    for pair in tar.gz:unpacking 7z:unpacking zip:listing gzip:listing; do
        make_container LF "${pair%:*}"
        threads_row "200 files, ${pair%:*}" "matrix/LF/${pair%:*}/inputs" "${pair#*:}" cpu_seconds --shard 1/1000000
    done
}
