# shellcheck shell=bash
# Most solutions here are shell scripts, in a language that the test adds, so that they build at once.

# solution NAME COMMANDS
solution() {
    put "$1" "$2\n"
    put sh.json '{"shell": {"extensions": [".sh"], "build": ["sh", "-n", "{source}"], "run": ["sh", "{source}"]}}'
}

judge() {
    dokubatch judge --languages sh.json "$@"
}

# The answers are 24, 144 and 288. Only the second test has a clash.
put_tests() {
    put "$1/1.in" "$ONE"
    put "$1/2.in" '1 1 11..............'
    put "$1/10.in" '1 0 ................'
}

# The table of the summary, without its times.
table() {
    sed -n '/^solution /,$p' "$ERR" | grep -E '  (yes|ok)( |$)' | sed -E 's/ +[0-9.]+ s / /' | tr -s ' '
}

test_builds_c_and_cpp_and_reports_in_natural_order() {
    put_tests t
    mkdir s tmp
    cp "$ROOT/data/solutions/meta-sudoku/accepted/enumerate.c" 's/-a b.c'
    put s/9.cpp '#include <cstdio>\nint main() { std::puts("24"); }\n'
    put s/10.c '/* no error: here */\nint main(void) {\nreturn 0\n}\n'
    put s/notes.txt 'no source'
    TMPDIR=$PWD/tmp expect 1 dokubatch judge t --solutions s --solutions s/9.cpp --stats stats.json
    same "$(head -n 1 "$OUT")" solution,file,problem,cases,verdict,failed,first_case,message,cpu_ms,wall_ms,memory_kib
    same "$(cells 1-7)" 's/-a b.c,t/'{1,2,10}.in,meta-sudoku,1,ok,0, s/9.cpp,t/1.in,meta-sudoku,1,ok,0, \
        s/9.cpp,t/{2,10}.in,meta-sudoku,1,wrong-answer,1,1 s/10.c,,,0,compile-error,0,
    tail -n 1 "$OUT" | grep -qE "^s/10.c,,,0,compile-error,0,,\"?10.c:3:[0-9]+: error: expected ';'.*,,,$"
    same "$(table)" '-a b.c ok yes ...' '9.cpp wrong-answer ok .WW' '10.c compile-error ok'
    holds "$ERR" 's/notes.txt: warning: skipped'
    holds "$ERR" '9.cpp: expected ok, found wrong-answer on 2.in: case 1: expected 144, found 24'
    same "$(json_value stats.json cases_right) $(json_value stats.json files_failing)" '4 3'
    same "$(ls tmp)" ''
}

test_each_folder_expects_its_verdicts() {
    put_tests p/data/secret
    local folder
    for folder in accepted wrong_answer run_time_error rejected brute_force time_limit_exceeded; do
        solution "p/submissions/$folder/right.sh" contestant
        solution "p/submissions/$folder/wrong.sh" 'echo 24'
        solution "p/submissions/$folder/crash.sh" 'exit 1'
        solution "p/submissions/$folder/both.sh" 'grep -q 12 || exit 1'
        solution "p/submissions/$folder/unbuilt.sh" 'if'
    done
    as_expected() { table | awk '$3 == "yes" { print $1 }' | sed 's/.*submissions.//; s/.sh$//' | xargs; }
    put p/problem.yaml 'name: legacy\n'
    expect 1 judge p
    same "$(as_expected)" 'accepted/right brute_force/crash rejected/both rejected/crash rejected/wrong run_time_error/both run_time_error/crash wrong_answer/wrong'
    put p/problem.yaml 'problem_format_version: 2025-09\n'
    bsdtar -acf p.zip p
    expect 1 judge p.zip
    same "$(as_expected)" 'accepted/right brute_force/crash rejected/both rejected/crash rejected/wrong run_time_error/crash wrong_answer/wrong'
}

test_a_package_sets_the_limits_unless_an_option_does() {
    put p/data/secret/1.in "$ONE"
    put p/problem.yaml 'limits:\n  validation_memory: 9\n  time_limit: 0.2 # memory: 1\n  memory: 32\nmemory: 2\n'
    solution p/submissions/accepted/right.sh contestant
    solution p/submissions/time_limit_exceeded/spin.sh 'exec contestant spin'
    solution p/submissions/run_time_error/hoard.sh 'exec contestant hoard'
    expect 0 judge p
    same "$(cells 8)" '' 'used over 32 MiB of memory' 'used over 0.2 s of CPU time'
    tail -n 1 "$ERR" | grep -qE '^A time limit (from 0.[01][0-9] s to at least 0.10 s|of .* or more) passes the accepted solutions with a margin of 5'
    expect 0 judge p --time-limit 0.3 --memory-limit 40
    same "$(cells 8)" '' 'used over 40 MiB of memory' 'used over 0.3 s of CPU time'
}

test_a_legacy_package_has_its_time_limit_in_a_file_of_domjudge() {
    put p/data/secret/1.in "$ONE" && put p/problem.yaml 'name: x\n'
    solution p/submissions/time_limit_exceeded/spin.sh 'exec contestant spin'
    put p/domjudge-problem.ini "name = x\r\ntimelimit = '0.2'\r\n"
    expect 0 judge p
    same "$(cells 8)" 'used over 0.2 s of CPU time'
    rm p/domjudge-problem.ini && put p/.timelimit '0.1\n'
    expect 0 judge p
    same "$(cells 8)" 'used over 0.1 s of CPU time'
    put p/problem.yaml '\xEF\xBB\xBFlimits: {time_limit: 0.15}\n'
    expect 0 judge p
    same "$(cells 8)" 'used over 0.15 s of CPU time'
}

test_solutions_come_from_files_folders_and_archives() {
    put_tests t
    solution s/accepted/a.sh contestant
    solution s/wrong_answer/b.sh 'echo 24'
    bsdtar -acf s.zip s
    bsdtar -acf s.tar.gz s
    expect 0 judge t --solutions s.zip --solutions s.tar.gz --solutions s/wrong_answer/b.sh --junit j.xml
    same "$(cells 1 | uniq)" {s.tar.gz,s.zip}/s/{accepted/a,wrong_answer/b}.sh s/wrong_answer/b.sh
    holds j.xml 'tests="5" failures="0"'
    cp "$OUT" report.csv
    expect 0 judge -q t --solutions s
    same "$(<"$ERR")" ''
}

test_output_is_read_as_a_contest_judge_reads_it() {
    put a.in "$ONE"
    solution s/bom.sh 'printf "\\357\\273\\27724"'
    solution s/crlf.sh 'printf " 24\\r\\n\\n"'
    solution s/ctrl-z.sh 'printf "24\\n\\032"'
    solution s/utf16.sh 'echo 24 | iconv -t UTF-16'
    expect 1 judge a.in --solutions s
    same "$(cells 5 | xargs)" 'wrong-answer ok wrong-answer wrong-answer'
    holds "$OUT" 'found a BOM in the output'
}

test_each_start_has_a_fresh_folder() {
    put_tests t
    # shellcheck disable=SC2016 # the solution's own shell expands these
    solution a.sh '[ -z "$(ls -A)" ] && contestant; touch left "$TMPDIR/too"'
    expect 0 judge t --solutions a.sh -j 1
    solution b.sh 'contestant <in >out'
    expect 0 judge t --solutions b.sh --io in:out
}

test_first_failure_ends_the_rows_and_what_is_kept() {
    put_tests t
    solution s/a.sh 'echo 24'
    solution s/b.sh contestant
    local jobs
    for jobs in 1 4; do
        expect 1 judge t --solutions s --first-failure -j "$jobs" --keep "kept$jobs"
        same "$(cells 1,2 | xargs)" 's/a.sh,t/1.in s/a.sh,t/2.in s/b.sh,t/1.in s/b.sh,t/2.in s/b.sh,t/10.in'
        same "$(table)" 'a.sh wrong-answer ok .W-' 'b.sh ok yes ...'
        same "$(ls "kept$jobs")" a.sh-2.{err,in,out}
    done
}

test_rows_are_those_of_run() {
    random_input 10001 >large.in
    put faulty.in '2 0 12.............. 0 x'
    put empty.in ''
    solution a.sh 'exec contestant clash'
    expect 1 dokubatch run large.in faulty.in empty.in --digest -- contestant clash
    sed -E '1d; s/(,[0-9]*){3}(,[0-9a-f]*)$/\2/' "$OUT" >by-run
    expect 1 judge large.in faulty.in empty.in --solutions a.sh --digest --junit j.xml
    same "$(sed -E '1d; s/^a.sh,//; s/(,[0-9]*){3}(,[0-9a-f]*)$/\2/' "$OUT")" "$(<by-run)"
    same "$(table)" 'a.sh wrong-answer ok W??'
    holds j.xml 'tests="3" failures="3"'
}

test_shards_part_the_solutions() {
    put_tests t
    local i
    for i in 1 2 3; do solution "s/$i.sh" contestant; done
    for i in 1 2 3 4; do
        expect 0 judge t --solutions s --shard "$i/4" --junit j.xml
        cells 1,2 >>rows
        holds j.xml '<testcase'
    done
    same "$(sort rows)" s/{1,2,3}.sh,t/{1,10,2}.in
    expect 2 judge t --solutions s --shard 1/2 --minimize m
}

test_a_compiler_that_never_ends_affects_only_its_own_solution() {
    put a.in "$ONE"
    put s/endless.x 'exec contestant spin'
    # shellcheck disable=SC2016 # the compiler's own shell expands it
    put s/fine.x 'cp "$(command -v contestant)" program'
    put s/nothing.x ':'
    put x.json '{"x": {"extensions": [".x"], "build": ["sh", "{source}"], "run": ["{program}"], "build_seconds": 1}}'
    expect 1 dokubatch judge a.in --solutions s --languages x.json
    same "$(cells 5,8)" 'compile-error,the compiler: used over 1 s of CPU time' ok, \
        'compile-error,the compiler made no program that can be started'
}

test_what_is_not_the_fault_of_a_solution_is_no_verdict() {
    put a.in "$ONE"
    put b.in "$BOX"
    solution s/a.sh "touch $PWD/started"
    put s/b.x ''
    local table message
    while IFS='|' read -r table message; do
        put x.json "$table"
        expect 2 dokubatch judge a.in --solutions s --languages x.json
        holds "$ERR" "$message"
        [[ ! -e started && ! -s $OUT ]]
    done <<'EOF'
{"x": {"extensions": [".x"], "run": "true"}}|for 'run' in the language 'x', expected an array of strings
{"x": {"extensions": [".x"]}}|found no 'run' in the language 'x'
{"x": {"compile": []}}|found the key 'compile'
{"x": |x.json:1:
{}|found no source file
EOF
    expect 2 judge a.in
    holds "$ERR" 'needs --solutions'
    expect 2 judge a.in b.in --solutions s
    holds "$ERR" 'one problem at a time'
    TMPDIR=$PWD/missing expect 2 judge a.in --solutions s
    holds "$ERR" 'cannot create a folder'
}

is_empty() {
    [[ -z $(ls "$1") ]]
}

test_a_signal_leaves_no_process_and_no_folder() {
    put a.in "$ONE"
    mkdir tmp
    put a.x "echo \$\$ >$NOTES/pid; exec sleep 50"
    put building.json '{"x": {"extensions": [".x"], "build": ["sh", "{source}"], "run": ["true"]}}'
    put running.json '{"x": {"extensions": [".x"], "run": ["sh", "{source}"]}}'
    local stage signal
    for stage in building running; do
        for signal in INT KILL; do
            rm -f "$NOTES/pid"
            TMPDIR=$PWD/tmp dokubatch judge a.in --solutions a.x --languages "$stage.json" --time-limit 50 -o report.csv &
            wait_until test -s "$NOTES/pid"
            kill -s "$signal" $!
            wait $! || true
            [[ $signal != KILL ]] || wait_until is_empty tmp
            is_empty tmp
            wait_until test ! -e "/proc/$(<"$NOTES/pid")"
            [[ ! -e report.csv ]]
        done
    done
}

test_new_tests_reject_the_solutions_that_they_broke() {
    put t/1.in "$ONE"
    solution s/right.sh 'exec contestant'
    solution s/clash.sh 'exec contestant clash'
    solution s/twin.sh 'exec contestant clash'
    solution s/stale.sh 'exec contestant stale'
    expect 0 judge t --solutions s
    expect 1 judge t --solutions s --strengthen new --rounds 4
    holds "$ERR" 'twin.sh: passes every test, but gets wrong-answer on the new test breaks-clash-sh.in'
    same "$(ls new)" breaks-{clash,stale}-sh.{ans,in}
    expect 0 dokubatch validate new
    expect 0 dokubatch check new
    expect 1 judge t new --solutions s
    same "$(table | cut -d' ' -f1,2)" 'clash.sh wrong-answer' 'right.sh ok' {stale,twin}'.sh wrong-answer'
    expect 0 judge t --solutions s/right.sh --strengthen none.zip --rounds 2
}

test_the_minimized_tests_reject_as_many_and_none_can_go() {
    local k
    for k in 0 1 2 3; do put "t/$k.in" "1 $k 12.............."; done
    # Test 0 rejects the most, and so is taken first, but 1 and 2 make it needless.
    local -A failing=([a]=01 [b]=01 [c]=02 [d]=02 [e]=1 [f]=2 [g]=9)
    for k in "${!failing[@]}"; do
        solution "s/$k.sh" "cat >in; sed -n 2p in | grep -q '[${failing[$k]}]' || contestant <in"
    done
    expect 1 judge t --solutions s --minimize few --first-failure --html page.html
    same "$(ls few)" {1,2}.{ans,in}
    same "$(grep ^Only "$ERR")" 'Only 1.in rejects e.sh' 'Only 2.in rejects f.sh'
    holds page.html 'Only t/<wbr>1.in rejects s/<wbr>e.sh'
    expect 1 judge few --solutions s
    same "$(table | grep -c wrong-answer)" 6
}

test_the_page_shows_what_a_solution_wrote_as_text() {
    put '<b>.in' "$ONE"
    solution '<i>.sh' 'echo "<script>" >&2; exit 1'
    solution wrong.sh 'echo "<img>"'
    expect 1 judge '<b>.in' --solutions '<i>.sh' --solutions wrong.sh --html page.html
    local tag
    for tag in b i script img; do
        holds page.html "&lt;$tag&gt;"
    done
    lacks page.html '<script'
    lacks page.html '<img'
    holds page.html '12..'
}
