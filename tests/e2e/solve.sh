# shellcheck shell=bash

test_writes_a_row_a_case_and_keeps_going_after_a_fault() {
    put a.in "$ONE" && gzip a.in
    put c.in '2\n0\n12..\n....\n....\n....\n0\n..5.\n'
    put b.in "$BOX"
    expect 1 dokubatch solve a.in.gz c.in b.in
    same "$(<"$OUT")" file,case,problem,k,puzzle,answer,error \
        'a.in.gz,1,meta-sudoku,0,12..|....|....|....,24,' \
        'c.in,1,meta-sudoku,0,12..|....|....|....,24,' \
        "c.in,2,meta-sudoku,,,,\"line 8, column 3: found '5', expected one of 1234.\"" \
        'b.in,1,ndoku,,Z1|3F,Z13F|3FZ1|13FZ|FZ13,'
    holds "$ERR" "c.in:8:3: found '5'"
    holds "$ERR" '3 files, 3 cases, 1 fault in'
}

test_adds_details() {
    put a.in '1 0 112.............' && put b.in "$BOX" && put c.in ''
    expect 1 dokubatch solve --details a.in b.in c.in
    holds "$OUT" 'answer,error,clues,min_erasures,nearest'
    same "$(cells 6-)" '0,,3,1,1324|2413|3142|4231' 'Z13F|3FZ1|13FZ|FZ13,,,,' \
        ',"line 1, column 1: found an empty file, expected T, the number of cases",,,'
}

test_agrees_with_an_independent_solver_in_every_format() {
    random_input 12345 >a.in
    contestant <a.in >expected
    dokubatch solve -q --format judge <a.in | cmp - expected
    expect 0 dokubatch solve a.in
    cells 6 | cmp - expected
    cells 2 | cmp - <(seq 12345)
    cells 4,5 | tr ',|' '\n' | cmp - <(tail -n +2 a.in)
}

test_gives_the_same_bytes_for_any_threads_kernel_and_inflater() {
    mkdir t
    random_input 60000 | gzip -1 >t/large.in.gz
    dokubatch gen -q -p ndoku --cases 3000 -o t/boxes.in.gz
    dokubatch gen -q -p ndoku --files 300 -o t/small
    put t/small/150.in 'x'
    expect 1 dokubatch solve t -j 1 --kernel popcount --inflate zlib -o expected.csv
    local options
    for options in '-j 2' '-j 3 --kernel portable' '-j 16 --inflate zlib' '-j 5 -o /dev/stdout'; do
        # shellcheck disable=SC2086 # a list of options
        expect 1 dokubatch solve t $options
        cmp "$OUT" expected.csv
    done
    # The wait brings in the threads that stand in reserve.
    expect 1 dokubatch solve <(sleep 0.3 && echo 0) t -j 16 -o found.csv.gz
    gzip -dc found.csv.gz | cmp - expected.csv
}

test_reads_joined_gzip_members_and_standard_input() {
    put a.in "$ONE"
    expect 0 dokubatch solve < <(gzip -c a.in && gzip </dev/null && gzip -c a.in)
    same "$(cells 1,2,6)" stdin,1,24 stdin,2,24
}

test_a_cut_or_damaged_gzip_file_never_passes() {
    random_input 3 | gzip >whole.gz
    local size at
    size=$(stat -c %s whole.gz)
    for ((at = 0; at < size; at++)); do
        head -c "$at" whole.gz >"cut-$at.gz"
        cp whole.gz "flip-$at.gz" && flip "flip-$at.gz" "$at"
    done
    expect 0 dokubatch solve --format files whole.gz
    local digest
    digest=$(cells 4)
    expect 1 dokubatch solve --format files cut-*
    same "$(grep -c ',$' "$OUT")" 0
    expect 1 dokubatch solve --format files flip-*
    same "$(grep ',$' "$OUT" | cut -d, -f4 | sort -u)" "$digest"
}

test_blames_damage_rather_than_the_nonsense_that_it_yields() {
    put a.in '1\n0\n12..\n....\n....\n...5\n' && gzip a.in
    flip a.in.gz $(($(stat -c %s a.in.gz) - 6))
    expect 1 dokubatch solve a.in.gz
    holds "$ERR" 'a.in.gz:6:4: found damaged gzip data'
}

test_judge_format_stops_at_a_fault_and_keeps_the_earlier_file() {
    put a.in "$ONE" && put b.in '2\n0\n....\n....\n....\n....\n0\nx' && put out earlier
    expect 1 dokubatch solve --format judge a.in b.in a.in
    same "$(<"$OUT")" 24 288
    expect 1 dokubatch solve --format judge a.in b.in -o out
    same "$(<out)" earlier
}

# Users store digests. These were computed by a separate program, from the formula in docs/formats.md.
test_a_digest_is_fixed_and_depends_on_the_cases_alone() {
    put a.in "$ONE" && put b.in '1 0 1200xxxx____****\r\n' && put c.csv 'puzzle\n1200000000000000\n'
    put d.in "$BOX" && put e.in '2 0 12.............. 1 12..............' && put f.in '2 1 12.............. 0 12..............'
    expect 0 dokubatch solve --format files a.in b.in c.csv d.in e.in f.in
    same "$(cells 3,4)" 1,1ca5736be92cda70 1,1ca5736be92cda70 1,1ca5736be92cda70 1,beb0359183387d62 2,3bbe75dd64f51b3d 2,80b9ea168ea9aad9
}

test_walks_folders_in_natural_order_and_passes_over_what_is_no_test() {
    local name
    for name in 10.in 2.in 'a b/1.in' untitled __MACOSX/._1.in 3.in~ .git/4.in Makefile.in; do
        put "t/$name" "$ONE"
    done
    put t/README.md x && put t/2.ans 24 && put t/notes.txt 'not a test'
    dokubatch solve -q t/2.in -o t/report.csv --stats t/stats.json
    expect 0 dokubatch solve t/ --stats stats.json
    same "$(cells 1)" t/2.in t/10.in 't/a b/1.in' t/untitled
    same "$(grep warning "$ERR")" 't/notes.txt: warning: skipped, since it does not open like a test'
    same "$(json_value stats.json skipped)" 1
}

test_a_folder_with_broken_links_and_pipes_is_reported_and_never_hangs() {
    put t/1.in "$ONE"
    ln -s nowhere t/2.in && ln -s . t/circle && mkfifo t/pipe
    printf '\x1f\x8b\x08' >t/unknown
    expect 1 dokubatch solve t
    same "$(cells 1)" t/1.in t/2.in t/circle t/unknown
    holds "$ERR" 't/2.in: found a link that leads nowhere'
    holds "$ERR" 't/circle: found a link that leads in a circle'
    holds "$ERR" 't/pipe: warning'
}

test_includes_and_excludes() {
    put t/a/1.in "$ONE" && put t/b/2.in "$ONE" && put t/b/2.ans 24 && put t/b/3.log "$ONE"
    expect 0 dokubatch solve t --include 'b/*' && same "$(cells 1)" t/b/2.in
    expect 0 dokubatch solve t --include '*.log' --include 1.in && same "$(cells 1)" t/a/1.in t/b/3.log
    expect 0 dokubatch solve t --exclude b && same "$(cells 1)" t/a/1.in
    expect 2 dokubatch solve t --exclude '*.in' && holds "$ERR" 'no test found'
    [[ ! -s $OUT ]]
}

test_takes_paths_from_a_file() {
    put 'a b.in' "$ONE" && put c.in "$BOX" && put list '\xEF\xBB\xBFa b.in\r\n\r\nc.in'
    expect 0 dokubatch solve c.in --files-from list
    same "$(cells 1)" c.in 'a b.in' c.in
}

test_names_stay_text() {
    put '=cmd.in' "$ONE" && put 'a,"b".in' "$ONE" && put $'e\e[31m\xff.in' x
    expect 1 dokubatch solve -- =cmd.in 'a,"b".in' e*.in
    holds "$OUT" './=cmd.in,1,' && holds "$OUT" '"a,""b"".in",1,'
    holds "$ERR" 'e\x1B[31m\xFF.in:1:1:'
}

test_reports_statistics() {
    random_input 5000 | gzip >a.in.gz
    expect 0 dokubatch solve a.in.gz a.in.gz -q -j 3 --kernel portable --inflate zlib --stats s.json
    [[ ! -s $ERR ]]
    local key values=()
    for key in files cases errors bytes_read bytes_inflated threads kernel inflate file; do
        values+=("$(json_value s.json "$key")")
    done
    same "${values[*]}" "2 10000 0 $((2 * $(wc -c <a.in.gz))) $((2 * $(gzip -dc a.in.gz | wc -c))) 3 \"portable\" \"zlib\" \"a.in.gz\""
    for key in wall_seconds cpu_seconds cases_per_second peak_rss_kib read parse solve write min median p99 max; do
        awk -v value="$(json_value s.json "$key")" 'BEGIN { exit !(value + 0 > 0) }' || fail "$key"
    done
}

test_stays_within_its_memory_when_the_output_is_far_larger_than_the_input() {
    is_sanitized && skip 'a sanitizer takes memory of its own'
    local long
    long=$(printf '%0200d/' 1 2 3 4 5 6 7 8 9)
    mkdir -p "$long"
    dokubatch gen -q -p ndoku --cases 200000 -o a.in
    random_input 100000 >"$long/b.in"
    { echo puzzle && seq 100000; } >c.csv
    expect 1 dokubatch solve -j 2 a.in "$long/b.in" c.csv -o /dev/null --stats s.json
    (($(json_value s.json peak_rss_kib) < 32 * 1024))
}

test_endless_input_past_a_limit_is_a_fault_at_once() {
    expect 1 dokubatch solve </dev/zero && holds "$ERR" 'over 4 KiB'
    expect 1 dokubatch solve < <(yes '') && holds "$ERR" 'over 1 MiB of white space'
}
