# shellcheck shell=bash
# JSON documents, comments and bare grids, through the commands that read them.

ROW='{"puzzle": "1200000000000000", "solution": 24}'

test_our_own_json_in_a_folder_is_passed_over_but_a_dataset_is_not() {
    put t/1.in "$ONE"
    dokubatch solve -q t -o /dev/null --stats stats.json
    dokubatch audit -q t -o /dev/null --json audit.json
    mv stats.json audit.json t
    put t/set.json "{\n \"files\": 1,\n \"rows\": [$ROW]\n}\n"
    expect 0 dokubatch solve t
    same "$(cells 1)" t/1.in t/set.json
    lacks "$ERR" skipped
}

test_a_document_on_one_long_line_is_streamed() {
    {
        printf '{"rows": ['
        awk -v row="$ROW" 'BEGIN { for (i = 1; i < 100000; i++) printf "%s,", row }'
        printf '%s]}' "$ROW"
    } | gzip -1 >set.json.gz
    expect 0 dokubatch check set.json.gz
    same "$(cells 3,4)" 100000,ok
}

test_rows_of_a_mebibyte_stay_within_the_memory_limit() {
    is_sanitized && skip "a sanitizer has its own memory"
    awk 'BEGIN { printf "{\"puzzle\": \"1200000000000000\", \"input\": ["
                 for (i = 0; i < 340000; i++) printf "{},"; print "{}]}" }' >row
    { cat row row && tr -d ']' <row; } >t.jsonl
    expect 1 dokubatch solve -j 2 t.jsonl --stats s.json
    same "$(cells 2,6)" 1,24 2,24 3,
    (($(json_value s.json peak_rss_kib) < 32 * 1024))
}

test_comments_are_passed_over_in_inputs_only() {
    put a.in "# one case\n$ONE"
    put a.ans "$ONE_ANSWER"
    expect 0 dokubatch check a.in
    expect 1 dokubatch validate a.in
    expect 1 dokubatch run a.in -- printf '# the answer\n24\n'
    same "$(cells 4)" wrong-answer
    put a.ans "# the answer\n$ONE_ANSWER"
    expect 1 dokubatch check a.in
    same "$(cells 4)" wrong-answer
}

test_bare_grids_are_packed_as_judge_text() {
    put grid.sdk '12..\n....\n....\n....\n'
    expect 1 dokubatch validate grid.sdk
    expect 0 dokubatch pack grid.sdk -o tests
    same "$(cat tests/*.in tests/*.ans | xargs)" '1 0 12.. .... .... .... 24'
}

test_comments_are_not_passed_over_in_a_table_of_answers() {
    put t.json "[$ROW, $ROW]"
    put a.json '[{"answer": 24},\n{"answer": 24}]'
    expect 0 dokubatch check t.json --answers a.json
    put a.json '[{"answer": 24},\n# and then\n{"answer": 24}]'
    expect 1 dokubatch check t.json --answers a.json
    holds "$ERR" "a.json:2:1: found bad JSON"
}

test_an_empty_object_in_a_table_of_answers_is_a_missing_answer() {
    put t.json "[$ROW, $ROW, $ROW]"
    put a.jsonl '{"answer": 24}\n{}\n{"answer": 24}\n'
    expect 1 dokubatch check t.json --answers a.jsonl
    same "$(cells 4-6)" wrong-answer,1,2
}

test_records_finds_an_array_far_into_a_document_and_without_it_there_is_a_warning() {
    {
        printf '{"train": ['
        awk -v row="$ROW" 'BEGIN { for (i = 1; i < 60000; i++) printf "%s,", row }'
        printf '%s], "test": [{"grid": "Z1|3F", "answer": "Z13F|3FZ1|13FZ|FZ13"}]}' "$ROW"
    } >set.json
    expect 0 dokubatch check set.json --records test
    same "$(cells 2-4)" ndoku,1,ok
    expect 0 dokubatch check set.json
    same "$(cells 2-4)" meta-sudoku,60000,ok
    holds "$ERR" "though 'test' also holds rows"
}

test_a_file_that_only_opens_like_a_table_is_one_fault() {
    local first row
    while read -r first row; do
        { echo "$first" && awk -v row="$row" 'BEGIN { for (i = 0; i < 500; i++) print row }'; } >1.in
        expect 1 dokubatch solve 1.in && holds "$ERR" ' 1 fault ' && lacks "$ERR" spreadsheet
    done <<'EOF'
1000000 1
1000000 a b c
1200000;7 5;6
1,1200000000000000 2,1200000000000000
EOF
    mkdir t && seq 20 | sed 's/.*/3.1022E+15/' >t/spoilt.csv
    expect 1 dokubatch solve t && holds "$ERR" ' 1 fault ' && holds "$ERR" spreadsheet
    sed -i '$s/.*/1200000000000000/' t/spoilt.csv
    expect 1 dokubatch solve t && holds "$ERR" '1 case, 19 faults'
}
