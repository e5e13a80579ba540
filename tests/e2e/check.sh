# shellcheck shell=bash

test_gives_each_verdict() {
    put_pair t/1.in t/1.ans
    put t/2.in '3 0 ................ 0 12.............. 0 11..............' && put t/2.ans '288 25 =1'
    put t/3.in '1\n0\n5' && put t/3.ans 1
    put t/4.in "$ONE" && put t/5.ans 24
    put t/6.in "$ONE" && put t/6.ans '24 24'
    put t/7.in "$BOX" && put t/7.ans 'Z13F 3F1Z 1ZF3 F3Z1'
    expect 1 dokubatch check t
    same "$(<"$OUT")" file,problem,cases,verdict,failed,first_case,message \
        t/1.in,meta-sudoku,1,ok,0,, \
        't/2.in,meta-sudoku,3,wrong-answer,2,2,"case 2: expected 24, found 25"' \
        "t/3.in,meta-sudoku,0,bad-input,1,1,\"line 3, column 1: found '5', expected one of 1234.\"" \
        't/4.in,meta-sudoku,1,no-answer,0,,found no answers for this input' \
        't/5.ans,,0,no-input,0,,found answers without an input' \
        "t/6.in,meta-sudoku,1,wrong-answer,1,2,\"6.ans, line 1, column 4: found '24' after the last answer, expected the end\"" \
        t/7.in,ndoku,1,ok,0,,
    holds "$ERR" '2 ok, 2 wrong-answer, 1 no-input, 1 no-answer, 1 bad-input; 4 of 7 cases right (57.14%)'
    expect 1 dokubatch check t/2.in --failures
    same "$(<"$OUT")" file,case,problem,k,puzzle,expected,found,message \
        't/2.in,2,meta-sudoku,0,12..|....|....|....,24,25,"expected 24, found 25"' \
        "t/2.in,3,meta-sudoku,0,11..|....|....|....,0,'=1,\"expected 0, found '=1'\""
}

test_finds_each_wrong_answer_in_a_large_file() {
    random_input 100000 | gzip -1 >a.in.gz
    dokubatch solve -q --format judge a.in.gz | sed '1~33333s/$/0/; 64s/$/0/; 65s/$/0/' | gzip -1 >a.ans.gz
    expect 1 dokubatch check a.in.gz --failures
    same "$(cells 2 | xargs)" '1 64 65 33334 66667 100000'
    holds "$ERR" '(99.99%)'
}

test_finds_answers_beside_files_that_are_named() {
    put_pair t/1.in t/1.ans && put_pair c/INPUT/INPUT0.TXT c/OUTPUT/OUTPUT0.TXT
    expect 0 dokubatch check t/* c/INPUT/INPUT0.TXT c/INPUT
    same "$(cells 1)" t/1.in c/INPUT/INPUT0.TXT c/INPUT/INPUT0.TXT
    put t/a.in "$ONE" && put t/A.in "$BOX" && put t/a.ans "$ONE_ANSWER" && put t/A.ans "$BOX_ANSWER"
    expect 0 dokubatch check t
}

test_takes_answers_from_elsewhere() {
    put_pair t/s/1.in mine/s/1.out && put t/s/1.ans wrong && put t/2.in "$ONE" && put mine/3.out 24
    bsdtar -acf mine.zip mine
    expect 1 dokubatch check t --answers mine
    same "$(cells 1,4)" t/2.in,no-answer t/s/1.in,ok mine/3.out,no-input
    expect 1 dokubatch check t --answers mine.zip
    same "$(cells 1,4)" t/2.in,no-answer t/s/1.in,ok mine.zip/mine/3.out,no-input
    expect 0 dokubatch check t/2.in --answers - <<<24
    expect 2 dokubatch check t --answers mine/3.out && holds "$ERR" 'several inputs'
}

test_damaged_answers_are_a_fault_and_not_a_wrong_answer() {
    put a.in "$ONE" && gzip <<<24 | head -c -3 >a.ans.gz
    expect 1 dokubatch check a.in
    same "$(cells 4)" bad-input
    holds "$ERR" 'a.ans.gz:2:1: found the gzip stream cut short'
}

test_grades_a_table_by_its_own_column_or_by_lines() {
    put t.csv 'puzzle,solution,guess\n1200000000000000,1234341221434321,1243342121344312\nbad,,\n1100000000000000,0,1\n'
    expect 1 dokubatch check t.csv --failures && same "$(cells 2)" 2
    holds "$ERR" "columns: puzzle from 'puzzle', solution from 'solution'"
    expect 1 dokubatch check t.csv --failures --answer-column guess && same "$(cells 2 | xargs)" '2 3'
    expect 1 dokubatch check t.csv --failures --answers <(printf '23\nx\n0\n') && same "$(cells 2 | xargs)" '1 2'
    put u.csv 'input,puzzle\nx,1200000000000000\n'
    expect 1 dokubatch check u.csv && same "$(cells 4)" no-answer
    holds "$ERR" "warning: using column 'puzzle', though 'input' also matches"
}

test_checks_the_report_of_solve() {
    dokubatch solve -q "$SAMPLES" --details -o report.csv.gz
    expect 0 dokubatch check report.csv.gz
    same "$(cells 3,4)" 5004,ok
}

test_the_public_datasets_give_their_published_figures() {
    need_datasets
    local name cases sums k
    while read -r name cases sums; do
        expect 0 dokubatch check "$DATASETS/$name" && same "$(cells 3)" "$cases"
        for k in 1 2; do
            sed "1s/^/k,/; 2,\$s/^/$k,/" "$DATASETS/$name" | dokubatch solve -q --format judge | awk '{ sum += $1 } END { print sum }'
        done >sums
        same "$(xargs <sums)" "$sums"
    done <<'EOF'
d1-test.csv 500 1367 3742
spg-test.csv 256 811 2521
mdlm-train.csv 100 347 1068
EOF
}

test_validates_to_the_byte() {
    put t/1.in "$ONE" && put t/2.in "$BOX" && gzip t/2.in
    put t/3.in '1\r\n0\r\n' && put t/4.in '\xFF\xFE2\0\n\0Z\x001\0\n\x003\0F\0\n\0' && put t/5.csv 'puzzle\n1200000000000000\n'
    expect 1 dokubatch validate t
    same "$(cells 2-4)" meta-sudoku,1,ok ndoku,1,ok meta-sudoku,0,bad-input ndoku,0,bad-input meta-sudoku,0,bad-input
    holds "$ERR" 't/3.in:1:2: found a carriage return, expected a line feed'
    holds "$ERR" 't/4.in:1:1: found UTF-16'
    expect 1 dokubatch validate -p ndoku <t/1.in
    expect 1 dokubatch validate <<<'1,0' && holds "$ERR" "stdin:1:2: found ',', expected a line feed"
}

test_writes_junit() {
    put_pair 't/<a>.in' 't/<a>.ans' && put t/b.in "$ONE" && put t/b.ans '"&\x01\xFF'
    expect 1 dokubatch check t --junit report.xml
    holds report.xml '<testsuite name="dokubatch check" tests="2" failures="1"'
    holds report.xml 'name="t/&lt;a&gt;.in"'
    holds report.xml 'message="case 1: expected 24, found &#39;&quot;&amp;\x01\xFF&#39;"'
}

test_a_fault_outranks_an_earlier_wrong_answer() {
    put a.in '2 0 12.............. 0 x' && put a.ans '25 24'
    expect 1 dokubatch check a.in
    same "$(cells 3-6)" 1,bad-input,2,2
}

test_the_share_that_is_right_is_never_rounded_up_to_all() {
    random_input 50000 >a.in
    dokubatch solve -q --format judge a.in | sed '7s/$/0/' >a.ans
    expect 1 dokubatch check a.in
    holds "$ERR" '49,999 of 50,000 cases right (99.99%)'
}

test_no_file_answers_two_inputs_or_itself() {
    put t/a/1.in "$ONE" && put_pair t/b/1.in mine/b/1.ans && bsdtar -acf t.zip t
    local tests shard
    for tests in t t.zip; do
        expect 1 dokubatch check "$tests" --answers mine
        same "$(cells 1,4 | sed 's|.*t/||' | sort)" a/1.in,no-answer b/1.in,ok
    done
    for shard in 1 2 3; do
        dokubatch check -q t --answers mine --shard "$shard/3" || (($? == 1))
    done >joined
    same "$(grep -c ,ok, joined) of $(grep -c ^t/ joined)" '1 of 2'
    put_pair u/1.in u/1.ans && put u/1.txt "$ONE" && gzip -k u/1.in
    expect 1 dokubatch check u && same "$(cells 1,4)" u/1.in,ok u/1.in.gz,no-answer u/1.txt,no-answer
    put v/grids.txt '1234341221434321\n' && bsdtar -acf v.zip v
    for tests in v v/grids.txt v.zip; do
        expect 1 dokubatch check "$tests" --answers "$tests" && same "$(cells 4)" no-answer
    done
}

test_a_faulty_input_with_answers_beside_it_is_never_skipped() {
    put_pair t/in1.txt t/ans1.txt && put t/in2.txt x && put t/ans2.txt 24 && put t/index.txt x
    expect 1 dokubatch check t && same "$(cells 1,4)" t/in1.txt,ok t/in2.txt,bad-input
    tar -czf t.tgz t/in2.txt t/ans2.txt
    expect 1 dokubatch solve t.tgz && holds "$ERR" 't.tgz/t/in2.txt:1:1'
}

test_warns_once_of_answers_that_a_judge_would_not_read() {
    put t/1.in "$ONE" && put t/1.ans '\xEF\xBB\xBF24\n' && put t/2.in "$ONE" && put t/2.ans '\xFF\xFE2\x004\0'
    expect 0 dokubatch check t && same "$(grep -c warning "$ERR")" 1
    holds "$ERR" 't/1.ans: warning: these answers are UTF-8 with a BOM'
    expect 0 dokubatch check t/2.in && holds "$ERR" 'these answers are UTF-16'
}

test_standard_error_gets_twenty_faults_of_a_file_and_the_report_all() {
    { echo puzzle && seq 25; } >t.csv
    expect 1 dokubatch check -q t.csv t.csv --failures
    same "$(grep -c '^t.csv:[0-9]' "$ERR") shown, $(grep -c ',"line' "$OUT") reported" '40 shown, 50 reported'
    holds "$ERR" 't.csv: and 5 more faults'
}

GRID=4312213434211243 PUZZLE=0310200404001043

test_a_count_never_passes_where_a_grid_is_asked_for() {
    put t.csv "puzzle,solution,guess\n$PUZZLE,$GRID,1\n$PUZZLE,1,1\n$PUZZLE,1,$GRID\n"
    put t.jsonl "{\"puzzle\": \"$PUZZLE\", \"guess\": 1, \"solution\": \"$GRID\"}\n"
    expect 1 dokubatch check t.csv t.jsonl --answer-column guess --failures
    same "$(cells 1,2,8-)" "t.csv,1,\"expected a grid, found '1'\"" "t.jsonl,1,\"expected a grid, found '1'\""
    holds "$ERR" '1 of them taken as counts'
    expect 1 dokubatch check t.csv --failures --answers <(printf '1\n1\n1\n') && same "$(cells 2)" 1
    expect 1 dokubatch check t.csv --answer-column guess --failures --expect grid && same "$(cells 2)" 1 2
    expect 1 dokubatch check t.csv --answer-column guess --failures --expect count && same "$(cells 2)" 3
    lacks "$ERR" 'taken as counts'
    expect 0 dokubatch check t.csv
}

test_expected_is_a_grid_where_a_grid_is_asked_for() {
    put t.csv "puzzle,solution,guess\n$PUZZLE,$GRID,1\n$PUZZLE,1,2\n1100000000000000,0,1\n"
    expect 1 dokubatch check t.csv --answer-column guess --failures
    same "$(cells 6)" '4312|2134|3421|1243' 1 0
    expect 1 dokubatch check t.csv --answer-column guess --failures --expect grid
    same "$(cells 2,6)" '1,4312|2134|3421|1243' '2,4312|2134|3421|1243' 3,
}

test_a_short_grid_is_not_blamed_on_a_spreadsheet() {
    put t.csv "puzzle,solution\n$PUZZLE,${GRID:0:12}\n$PUZZLE,4.31221E+15\n"
    expect 1 dokubatch check t.csv --failures
    same "$(grep -c "found 12 cells in '${GRID:0:12}'" "$OUT") short, $(grep -c spreadsheet "$OUT") rounded" '1 short, 1 rounded'
}

test_answers_may_be_a_table_and_its_header_is_never_an_answer() {
    put t.csv "puzzle\n$PUZZLE\n$PUZZLE\n$PUZZLE\n"
    local answers
    for answers in "mine\n$GRID\n\n$GRID\n" "\xEF\xBB\xBFid;Mine;note\r\n1;$GRID;5\"\r\n;;\r\n\r\n3;\"$GRID\";\r\n;;\r\n" \
        "{\"mine\": \"$GRID\"}\n{\"mine\": null}\n{\"mine\": \"$GRID\"}\n" \
        "[\n{\"mine\": \"$GRID\"}, {\"mine\": \"\"}, {\"mine\": \"$GRID\"}]"; do
        put a "$answers"
        expect 1 dokubatch check t.csv --answers a --answer-column mine --failures && same "$(cells 2)" 2
        sed -i 's/mine/answer/gI' a
        expect 1 dokubatch check t.csv --answers a --failures && same "$(cells 2)" 2
    done
    put a "mine\n$GRID\n$GRID\n$GRID\n"
    expect 1 dokubatch check t.csv --answers a && same "$(cells 4)" bad-input
    holds "$ERR" "a:1:1: found 'mine' and one answer too many"
    expect 1 dokubatch check t.csv --answers a --answer-column other && holds "$ERR" "no column named 'other'"
    dokubatch solve -q "$SAMPLES/02.in.gz" -o report.csv
    expect 0 dokubatch check "$SAMPLES/02.in.gz" --answers report.csv
}

test_warns_of_a_second_array_of_rows() {
    put t.json "{\"train\": [{\"puzzle\": \"$PUZZLE\"}],\n\"test\": [{\"puzzle\": \"$PUZZLE\"}]}"
    expect 0 dokubatch solve t.json && holds "$ERR" "though 'test' also holds rows"
}

test_warns_of_a_models_column_that_is_not_graded() {
    local name file
    for name in prediction Guess y_pred model_answer 'LLM Response' predicted_grid; do
        put t.csv "puzzle,solution,$name\n$PUZZLE,$GRID,1111111111111111\n"
        put t.jsonl "{\"puzzle\": \"$PUZZLE\", \"solution\": \"$GRID\", \"$name\": 1}\n"
        put t.json "{\"rows\": [{\"puzzle\": \"$PUZZLE\", \"solution\": \"$GRID\", \"$name\": {}}]}\n"
        for file in t.csv t.jsonl t.json; do
            expect 0 dokubatch check -q "$file" && holds "$ERR" "column '$name' looks like a model's answers"
        done
    done
    expect 0 dokubatch check t.csv --answer-column solution && lacks "$ERR" warning
    expect 0 dokubatch check t.csv --answers <(echo "$GRID") && lacks "$ERR" warning
    expect 0 dokubatch solve t.csv && lacks "$ERR" warning
    put t.json "{\"predictions\": [{\"model\": \"a\", \"puzzle\": \"$PUZZLE\", \"solution\": \"$GRID\", \"num_solutions\": 1}]}"
    expect 0 dokubatch check t.json && lacks "$ERR" warning
}

test_warns_of_a_models_column_in_a_table_of_answers() {
    local name
    put t.csv "puzzle\n$PUZZLE\n"
    for name in prediction answer; do
        put a.csv "puzzle,solution,$name\n$PUZZLE,$GRID,0\n"
        expect 0 dokubatch check t.csv --answers a.csv && holds "$ERR" "in its answers, column '$name' looks like"
        expect 1 dokubatch check t.csv --answers a.csv --answer-column "$name" && lacks "$ERR" warning
    done
}

test_grading_stops_at_a_row_that_answers_another_puzzle() {
    random_input 3000 | dokubatch solve -q | sed '1s/puzzle/task/' >t.csv
    sed '5s/,$/0,/; 1000d' t.csv >a.csv
    expect 1 dokubatch check t.csv --puzzle-column task --answers a.csv --failures
    same "$(cells 2)" 4 3001
    holds "$ERR" 'a.csv:1000:1: found an answer to the puzzle'
}

test_a_row_of_answers_never_answers_another_puzzle() {
    local other=1234341221434320 other_grid=1234341221434321 answers
    put t.csv "puzzle\n$PUZZLE\n$other\n"
    for answers in "puzzle,guess\n$other,$other_grid\n$PUZZLE,$GRID\n" "guess;Input\n$other_grid;$other\n" \
        "{\"question\": \"$other\", \"guess\": 1}\n" "k,puzzle,guess\n1,$PUZZLE,$GRID\n0,$other,1\n"; do
        put a "$answers"
        expect 1 dokubatch check t.csv --answers a && same "$(cells 4)" bad-input
        holds "$ERR" 'put the rows in the order of the input'
    done
    # Another spelling is the same puzzle, and a cell that is no puzzle says nothing.
    for answers in "puzzle,guess\n.31.|2..4|.4..|1.43,$GRID\n$other,1\n" "puzzle,guess\n${PUZZLE#0},1\n,1\n" \
        "input,guess\nSolve this:,1\nAnd this:,1\n" "{\"input\": [{\"role\": \"user\"}], \"guess\": 1}\n{\"guess\": 1}\n"; do
        put a "$answers"
        expect 0 dokubatch check t.csv --answers a
    done
    put k.in "1 1 11.............." && put a 'puzzle,guess\n11..............,144\n'
    expect 0 dokubatch check k.in --answers a
    put box.in "$BOX" && put a 'puzzle,guess\n1Z|3F,Z13F|3FZ1|13FZ|FZ13\n'
    expect 1 dokubatch check box.in --answers a && holds "$ERR" "the puzzle '1Z|3F', expected one to 'Z1|3F'"
}

test_a_row_of_answers_is_matched_by_its_puzzle_or_stops_the_grading() {
    put t.csv 'puzzle\n0012000000000000\n0011000000000000\n'
    local puzzle
    for puzzle in 11000000000000 '"[[0, 0, 1, 1], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]"' 1.1E+15; do
        put a.csv "puzzle,prediction\n$puzzle,24\n12000000000000,0\n"
        expect 1 dokubatch check t.csv --answers a.csv
        same "$(cells 4)" bad-input
    done
    holds "$OUT" 'cannot be matched with its case'
    put a.csv 'input,board,prediction\nSolve,0011000000000000,24\nSolve,0012000000000000,0\n'
    expect 1 dokubatch check t.csv --answers a.csv && holds "$OUT" 'put the rows in the order of the input'
}
