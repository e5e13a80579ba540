# shellcheck shell=bash
# What the reports of check, validate, run and judge have in common.

put_varied_tests() {
    put_pair t/legal.in t/legal.ans
    put t/crlf.in '1\r\n0\r\n1...\r\n....\r\n....\r\n....\r\n'
    put t/faulty.in '2 0 12.............. 0 x'
    put t/table.csv 'puzzle\n12..............\nbad\n1...............\n'
    put t/bare.sdk '12..\n....\n....\n....\n'
    printf '%b' "$BOX" | iconv -t UTF-16 >t/utf16.in
    random_input 12000 | gzip >t/large.in.gz
    random_input 5000 | gzip >whole.gz
    head -c 9000 whole.gz >t/cut.in.gz
}

test_the_digest_is_that_of_solve_and_changes_no_other_cell() {
    put_varied_tests
    expect 1 dokubatch solve t --format files
    cells 1,4 >digests
    local command
    for command in 'check t' 'validate t' 'run t -- contestant' 'run t --raw -- true'; do
        # shellcheck disable=SC2086 # a list of arguments
        expect 1 dokubatch $command
        cp "$OUT" plain.csv
        # shellcheck disable=SC2086
        expect 1 dokubatch ${command/ t/ t --digest}
        same "$(head -n 1 "$OUT")" "$(head -n 1 plain.csv),digest"
        same "$(sed '1d; s/,.*,/,/' "$OUT")" "$(<digests)"
        sed 's/,[^,]*$//' "$OUT" >without.csv
        expect 0 dokubatch diff plain.csv without.csv
    done
    put lone/1.ans 24
    expect 1 dokubatch check lone --digest
    same "$(cells 4,8)" no-input,
    expect 2 dokubatch check t --digest --failures
}

test_the_statistics_count_right_cases_failing_files_and_the_programs_time() {
    put t/1.in '2 0 12.............. 1 11..............'
    put t/1.ans '24 0'
    put_pair t/2.in t/2.ans
    expect 1 dokubatch check t --stats stats.json
    same "$(json_value stats.json cases_right) of $(json_value stats.json cases) right, $(json_value stats.json files_failing) failing" \
        '2 of 3 right, 1 failing'
    same "$(json_value stats.json program_cpu_seconds)" 0.0
    expect 0 dokubatch run t --stats stats.json -- contestant busy
    awk -v seconds="$(json_value stats.json program_cpu_seconds)" 'BEGIN { exit seconds < 2 * 0.06 }'
}

test_an_empty_shard_has_one_skipped_test_case() {
    put_pair 1.in 1.ans
    local shard
    for shard in 1 2; do
        expect 0 dokubatch check 1.in --shard "$shard/2" --junit "$shard.xml"
        same "$(grep -c '<testcase' "$shard.xml")" 1
    done
    same "$(cat ./?.xml | grep -c '<skipped')" 1
    same "$(cat ./?.xml | grep -c 'tests="1" failures="0" errors="0" skipped="1"')" 2
}

# --- The terminal, the Markdown and the page of judge ---

# Scripts are solutions, and the tool for the extension .x is missing.
judge_in_every_form() {
    put languages.json '{"sh": {"extensions": [".sh"], "run": ["sh", "{source}"]},
        "x": {"extensions": [".x"], "run": ["no-such-tool", "{source}"]}}'
    dokubatch judge --languages languages.json --markdown summary.md --html page.html --junit j.xml "$@"
}

# The rows of the page's tables, with a space between their cells.
page_rows() {
    sed -n '/^<tr>/{s/<td[^>]*>/ /g; s/<[^>]*>//g; s/^ *//; s/ *$//; p}' page.html
}

put_package() {
    put "$1/problem.yaml" 'name: Five\n'
    put "$1/data/secret/1.in" 'five\n' && put "$1/data/secret/1.ans" '5\n'
    put "$1/submissions/accepted/a.sh" 'echo 5\n'
}

test_a_solution_that_strengthen_breaks_has_one_verdict_in_every_form() {
    put t/1.in "$ONE" && put s/a.sh 'echo 24\n'
    expect 1 judge_in_every_form t --solutions s --strengthen new
    holds "$ERR" 'a.sh      wrong-answer   ok'
    holds summary.md $'| `s/a.sh` | wrong-answer | **no** |'
    same "$(page_rows | head -n 1)" 's/a.sh wrong-answer no'
}

test_the_page_is_not_good_if_only_the_search_has_a_finding() {
    put_package p && put p/submissions/accepted/b.sh 'grep -q five && echo 5 || echo 6\n'
    put p/input_validators/v.sh 'exit 42\n' && put generator.sh 'echo six\n'
    expect 1 judge_in_every_form p --generator generator.sh --strengthen new --rounds 2
    holds page.html '<h1 class=bad>2 solutions on 1 test: all as expected, but the search found'
}

test_a_derived_time_limit_is_named_in_every_form() {
    put_package c/a && put_package c/b
    expect 0 judge_in_every_form c
    holds "$ERR" '1 s*' && holds summary.md '| 1 s (derived) |'
    same "$(page_rows | head -n 1)" 'c/a 1 1 1 s (derived) as expected'
}

test_a_missing_tool_is_a_finding_of_judge_unless_it_may_be_skipped() {
    put_package c/a && put_package c/b && put c/b/submissions/accepted/b.x ''
    local line='c/b/submissions/accepted/b.x: not-judged: no-such-tool is not installed'
    expect 1 judge_in_every_form c -q
    same "$(<"$ERR")" "$line"
    holds summary.md "$line" && holds page.html "${line//\//\/<wbr>}"
    holds page.html '<h1 class=bad>' && holds j.xml '<failure type="missing-tool"'
    expect 0 judge_in_every_form c -q --skip-missing
    same "$(<"$ERR")" ''
    lacks summary.md "$line" && holds j.xml 'failures="0" errors="0" skipped="1"'
    holds page.html '<h1 class=good>' && holds page.html '"warning ">1 as expected, 1 not judged'
}

test_a_missing_tool_of_the_jury_is_a_finding_of_judge() {
    put_package p && echo 'validation: custom' >>p/problem.yaml && put p/output_validators/check.x ''
    expect 1 judge_in_every_form p -q
    holds "$ERR" 'p/submissions/accepted/a.sh: not-judged: '
}
