# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# Each allocation, read, write and start of a thread or process fails in turn.

# Prints what a run has left in out/, without what it measured.
results() {
    (cd out && find . -type f | sort | while read -r name; do
        echo "$name"
        [[ $name == *stats.json ]] || { gzip -dcf "$name" 2>/dev/null || cat "$name"; } |
            without_measured_cells | cksum
    done)
}

sabotaged() {
    local status=0
    rm -rf out ../sabotage && mkdir -p out ../tmp && echo earlier >out/result
    timeout 20 env TMPDIR="$PWD/../tmp" SABOTAGE="$1" SABOTAGE_LOG="$PWD/../sabotage" \
        LD_PRELOAD="$BUILD/tests/saboteur.so" dokubatch "${@:2}" >"$OUT" 2>"$ERR" || status=$?
    echo "$status"
}

# Our error names the cause, unless the fault of a package's only test has named it. On another
# thread, libarchive may have begun a line of its own.
names_the_cause() {
    grep -qE '^dokubatch: .*(memory|cannot|Input/output)|dokubatch: out of memory$' "$ERR" || {
        grep -qE ': cannot read the (file|folder): Input/output error$' "$ERR" &&
            grep -qxF 'dokubatch: --complete needs a secret test, and no test was written' "$ERR"
    }
}

# The run must end as it would have, or with an error that leaves the earlier output. Only a file that
# cannot be read is a fault of that file. Either way no draft, temporary file or process is left, and
# unless it has ended at once for want of memory, it holds no more memory at its end.
survives() {
    local kind count context status expected whole fired live usual_live children left
    expected=$(sabotaged 'nothing 1' "$@")
    ((expected <= 1)) || fail "without sabotage: $(<"$ERR")"
    whole=$(results)
    read -r fired usual_live _ <../sabotage
    for kind in ${KINDS:-allocate exhaust forked read write start}; do
        for ((count = 1; ; count++)); do
            status=$(sabotaged "$kind $count" "$@")
            context="$kind $count, exit $status: $*: $(tail -n 2 "$ERR")"
            ((status <= 2)) || fail "crashed or hung at $context"
            read -r fired live children <../sabotage
            ((fired)) || break
            ((live <= usual_live)) || fail "$((live - usual_live)) blocks leaked at $context"
            # A launcher that cannot read /proc does not see which of its killed children to wait for.
            [[ $children == 0 || $kind == read ]] || fail "a process is left at $context"
            left=$(find . ../tmp -name '.dokubatch-*' -o -path '../tmp/*')
            [[ -z $left ]] || fail "$left is left at $context"
            if ((status == 2)); then
                names_the_cause || fail "unclear at $context"
                [[ $(cd out && find . -mindepth 1 -name kept -prune -o -print) == ./result && $(<out/result) == earlier ]] ||
                    fail "partial output at $context"
            elif [[ $kind != read ]] || ! grep -q 'Input/output error' "$ERR"; then
                [[ $status == "$expected" && $(results) == "$whole" ]] || fail "silently wrong at $context"
            else
                ((status == 1)) || fail "an unreadable file passed at $context"
            fi
        done
    done
}

make_suite() {
    put_pair t/1.in t/1.ans && gzip t/1.in
    put t/2.in "$BOX" && put t/2.ans wrong && put t/3.in x
    put t/4.csv 'puzzle,"solution"\n"1200000000000000",24\n'
    put t/5.jsonl '{"puzzle": "1200000000000000", "answer": 24}\n'
}

test_solve() {
    make_suite
    random_input 40000 | gzip -1 >t/large.in.gz
    survives solve t -j 2 -o out/result --stats out/stats.json
}

test_solve_to_gzip() {
    put a.in "$ONE" && put list a.in
    survives solve --files-from list -j 3 -o out/a.gz
    survives solve a.in --inflate zlib --format files -o out/a.gz
}

test_check_archives() {
    put_pair 1.in 1.ans && ln -s 1.in 2.in && ln -s 1.ans 2.ans
    bsdtar -acf a.zip ./?.* && bsdtar -acf a.tar.gz ./?.*
    survives check a.zip a.tar.gz -j 2 -o out/result --junit out/junit.xml
}

test_check_and_validate() {
    make_suite
    survives check t --failures -o out/result
    survives check t/1.in.gz --answers t -o out/result
    survives validate t -o out/result
}

test_files_that_join_a_folder() {
    put a.in "$BOX"
    survives audit a.in --strengthen out --append -o out/result
}

test_pack_and_gen() {
    put a/b/1.in "$ONE"
    survives pack a -o out/folder
    survives pack a --layout icpc -o out/a.zip
    survives gen -p ndoku --files 2 -o out/a.tar.gz
    survives gen -p meta-sudoku --cases 3 -o out/result
}

test_audit() {
    put a.in "$BOX"
    survives audit a.in a.in -o out/result --json out/a.json --html out/a.html --strengthen out/extra
}

# Its "Python" is a shell script, which starts at once. KINDS=allocate takes two minutes more.
test_audit_of_a_package() {
    put p/problem.yaml 'name: Two\nlimits: {time_limit: 9}\n' && put p/data/secret/1.in '1\n' && put p/data/secret/1.ans 'y\n'
    put_script p/input_validators/v.py 'read -r n; case $n in [12]) exit 42 ;; esac; exit 43'
    put_script p/submissions/accepted/a.py 'read -r n; [ "$n" -le 2 ] && echo y'
    put l.json '{"sh": {"extensions": [".py"], "run": ["sh", "{source}"]}}'
    KINDS=${KINDS:-start} survives audit p --languages l.json -j 1 --rounds 1 --no-cache -o out/result --strengthen out/new
}

# A command that reads the table of languages is run thousands of times, so each has a test of its own.
test_run() {
    put a.in "$ONE"
    survives run a.in -j 2 -o out/result --keep out/kept -- contestant quit
}

test_run_raw() {
    put a.in "$ONE"
    survives run a.in --raw -o out/result -- contestant
}

test_stress() {
    put a.in "$ONE"
    survives stress --from a.in -o out/result -- contestant quit
}

# The program lasts long enough for its launcher to take a sample, and has a child that outlasts it.
test_a_running_program() {
    put a.in "$ONE"
    survives run a.in -j 1 -o out/result -- sh -c 'sleep 60 & sleep 0.02; echo 24'
}

test_named_files() {
    put a.in "$ONE"
    survives run a.in -j 1 --io in:out -o out/result -- sh -c 'echo 24 >out'
}

test_the_sandbox_and_digests() {
    put a.in "$ONE"
    survives run a.in -j 1 --sandbox -o out/result -- echo 24
    survives validate a.in --digest -o out/result
}

test_judge() {
    put a.in "$ONE"
    put s/a.sh 'echo last words >&2; exit 1'
    put s/b.sh 'echo 24'
    put l.json '{"sh": {"extensions": [".sh"], "build": ["true"], "run": ["sh", "{source}"]}}'
    survives judge a.in --solutions s --languages l.json -j 1 -o out/result --keep out/kept \
        --junit out/junit.xml --minimize out/few --strengthen out/new --rounds 1
}

test_two_archives() {
    put a.in "$ONE"
    put s/a.sh 'echo 24'
    put l.json '{"sh": {"extensions": [".sh"], "run": ["sh", "{source}"]}}'
    survives judge a.in --solutions s --languages l.json -j 1 -o out/result --minimize out/few.zip \
        --strengthen out/new.zip --rounds 1
}

verify_survives() {
    put p/problem.yaml 'name: One\nvalidation: custom interactive\ncolour: red\n'
    put p/data/secret/1.in '1\n' && put p/data/secret/1.ans '1\n'
    put p/input_validators/v.sh 'exit 42' && put p/output_validators/i.sh 'exit 42'
    put p/submissions/wrong_answer/a.sh true
    survives verify p -j 1 --no-cache -o out/result --markdown out/summary.md --junit out/junit.xml
}

# It makes so many starts that one test would near its time limit.
test_verify_without_memory() {
    KINDS='allocate forked' verify_survives
}

test_verify_with_other_failures() {
    KINDS='exhaust read write start' verify_survives
}

# Each run meets the results that the sabotaged ones before it have kept.
kept_results_survive() {
    unset CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH PYTHONPATH PYTHONUSERBASE
    put p/problem.yaml 'name: One\n' && put p/.timelimit 5
    put p/data/secret/1.in '1\n' && put p/data/secret/1.ans '1\n'
    put p/submissions/accepted/a.sh cat && put p/submissions/accepted/b.sh 'echo 2'
    expect 1 dokubatch verify p
    survives verify p -j 1 -o out/result "$@"
    expect 1 dokubatch verify p
    holds "$ERR" '1 of 2 starts was reused'
}

test_kept_results_on_a_full_disk() {
    KINDS='write' kept_results_survive --fresh
}

test_kept_results_without_memory() {
    KINDS='allocate forked' kept_results_survive
}

test_kept_results_with_other_failures() {
    KINDS='exhaust read write start' kept_results_survive
}

test_scores_from_a_checker_and_a_grader() {
    put p/problem.yaml 'type: scoring\nvalidation: custom score\n' && put p/.timelimit 5
    put p/data/secret/testdata.yaml 'grading: custom\n' && put p/graders/g.sh 'echo AC 7'
    put p/data/secret/1.in '1\n' && put p/data/secret/1.ans '1\n'
    put p/output_validators/c.sh "echo 3 >\"\$3/score.txt\"; exit 42" && put p/submissions/accepted/a.sh true
    survives judge p -j 1 -o out/result --scores out/scores.csv
}

test_diff() {
    make_suite
    expect 1 dokubatch solve t -o old.gz
    expect 0 dokubatch solve t/2.in t/4.csv -o new
    survives diff old.gz new -o out/result
}

test_solve_documents_and_odd_tables() {
    local row='{"id": [1], "puzzle": [[1,2,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,null]], "k": 1.0}'
    put t/1.json "{\"by\": [{}], \"rows\": [$row, $row, $row, $row, {\"puzzle\" 1}]}"
    put t/2.jsonl "# rows\n$row\n$row\n$row\n{]\n"
    put t/3.csv '# a "note\npuzzle,size"\n1200000000000000,5"\n1200000000000000,"a ""b"""\n# the end of this table, which is far enough from its last row\n'
    survives solve t -j 1 -o out/result
}
