# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# Problems that are not ours. Their programs are shell scripts, so that they build at once.

readonly SUM='read -r a b; echo $((a + b))'
readonly CHECK_SUM='read -r a b <"$1"; read -r found; [ "$found" = $((a + b)) ] && exit 42; echo "not the sum: $found" >"$3/judgemessage.txt"; exit 43'

# put_sums FOLDER
put_sums() {
    put "$1/1.in" '1 2\n' && put "$1/1.ans" '3\n'
    put "$1/2.in" '-5 2\n' && put "$1/2.ans" '-3\n'
    put "$1/10.in" '0 0\n' && put "$1/10.ans" '0\n'
}

# sum_package FOLDER [DESCRIPTOR]
sum_package() {
    put "$1/problem.yaml" "name: Sum\n${2:-}"
    put_sums "$1/data/secret"
    put "$1/data/sample/s.in" '2 2\n' && put "$1/data/sample/s.ans" '4\n'
    put_script "$1/submissions/accepted/sum.sh" "$SUM"
}

test_a_package_is_judged_in_the_order_of_its_judges() {
    sum_package p
    put_script p/submissions/wrong_answer/abs.sh 'read -r a b; echo $((${a#-} + b))'
    bsdtar -acf p.zip -C p . && bsdtar -acf p.tar.gz p
    local path
    for path in p p.zip p.tar.gz; do
        expect 0 dokubatch judge "$path"
        same "$(cells 2,4-7 | sed 's|.*data/||' | xargs)" \
            "$(echo {sample/s,secret/{1,10,2}}.in,1,ok,0, {sample/s,secret/{1,10}}.in,1,ok,0, secret/2.in,1,wrong-answer,1,1)"
        holds "$OUT" "line 1, column 1: expected '-3', found '7'"
        holds "$ERR" 'The time limit of 1 s is derived from the accepted solutions.'
    done
    expect 0 dokubatch judge p
    same "$(cells 3 | uniq)" p
}

test_loose_tests_are_external_when_an_option_says_so() {
    put_sums t && put t/3.in '4 4\n' && gzip t/2.in
    expect 1 dokubatch run t -p external --keep kept -- sh -c "$SUM"
    same "$(cells 1-6)" t/{1.in,2.in.gz}',external,1,ok,0,' t/3.in,external,1,no-answer,1,1 t/10.in,external,1,ok,0,
    rm t/3.in
    expect 1 dokubatch run t -p external --failures -- echo 3.001
    same "$(cells 1-7)" t/{1.in,2.in.gz,10.in},1,external,,,,
    expect 1 dokubatch run t --checker-args ' float_tolerance  1e-2' -- echo 3.001
    same "$(cells 4 | xargs)" 'ok wrong-answer wrong-answer'
    expect 1 dokubatch run t --checker-args float_tolerence -- echo 3
    same "$(cells 4 | uniq)" jury-error
    expect 2 dokubatch run t -p ndoku --checker-args case_sensitive -- true
    put s/sum.c '#include <stdio.h>\nint main(void) { int a, b; return scanf("%d%d", &a, &b) != 2 || printf("%d", a + b) < 0; }\n'
    expect 0 dokubatch run t -p external -- s/sum.c
    expect 0 dokubatch judge t -p external --solutions s
    put s/sum.c 'int main(void) { return x; }\n'
    expect 1 dokubatch run t -p external -- s/sum.c
    same "$(cells 4 | uniq)" compile-error
}

test_the_digest_covers_input_and_answer() {
    sum_package p
    expect 0 dokubatch run p --digest -- sh -c "$SUM"
    cells 11 >before
    # From a separate computation, of the method in the manual.
    same "$(sed -n 2p before)" 81bced4dcd36c318
    expect 0 dokubatch run p/data/secret/1.in -p external --digest -- echo 3
    same "$(cells 11)" "$(sed -n 2p before)"
    put p/data/secret/1.ans '3 \n' && put p/data/secret/2.in '-5  2\n'
    expect 0 dokubatch judge p --digest
    same "$(cells 12 | paste - before | awk '{ print $1 == $2 }' | xargs)" '1 0 1 0'
}

test_a_checker_of_the_package_decides() {
    sum_package p 'validation: custom\nvalidator_flags: one\n'
    put p/data/secret/1.ans 'any\n'
    put p/data/secret/testdata.yaml 'output_validator_flags: two\n'
    put_script p/output_validators/check.sh "echo \"\$4 \$5\" >>$NOTES/flags; $CHECK_SUM"
    put_script p/submissions/wrong_answer/seven.sh 'echo 7'
    expect 0 dokubatch judge p
    same "$(cells 8 | uniq)" '' 'not the sum: 7'
    same "$(sort -u "$NOTES/flags")" 'one ' 'one two'
}

test_a_checker_of_the_command_line_speaks_its_protocol() {
    put_sums t
    put lib.h '#define WRONG 1\n'
    put testlib.c '#include <stdio.h>\n#include "lib.h"\nint main(int n, char **w) { int a = fgetc(fopen(w[2], "r")), b = fgetc(fopen(w[3], "r")); fputs(n == 5 ? w[4] : "differs\\nmore", stderr); return a == b ? 0 : a == 112 ? 7 : a == 102 ? 3 : WRONG; }\n'
    expect 1 dokubatch run t --checker testlib.c -- echo 3
    same "$(cells 4,7)" ok, wrong-answer,differs wrong-answer,differs
    expect 1 dokubatch run t/1.in --checker testlib.c -- echo f
    same "$(cells 4,7)" 'jury-error,the checker testlib.c gave no verdict: exit status 3: more'
    expect 0 dokubatch run t/1.in --checker testlib.c --checker-args 'points_0.5' -- echo 3
    put_script icpc/run "#!/bin/sh"$'\n'"$CHECK_SUM" && chmod +x icpc/run
    expect 1 dokubatch run t --checker icpc --protocol icpc -- echo 3
    same "$(cells 4 | xargs)" 'ok wrong-answer wrong-answer'
    put_script cms/run '#!/bin/sh'$'\n''cmp -s "$2" "$3" && echo 1.0 || { echo 0.5; echo half >&2; }' && chmod +x cms/run
    expect 1 dokubatch run t --checker cms --protocol cms -- echo 3
    same "$(cells 4,7)" ok, "wrong-answer,only 0.5 of the points: half"{,}
}

test_a_broken_checker_is_a_jury_error_of_its_own_package() {
    local -A checkers=([crash]='echo first >&2; echo last words >&2; kill -SEGV $$' [flood]='yes flood >&2'
        [hang]='exec contestant spin' [status]='exit 0' [unbuilt]='if')
    local name
    for name in "${!checkers[@]}"; do
        sum_package "c/$name" 'validation: custom\nlimits: {validation_time: 1, validation_output: 1}\n'
        rm -r "c/$name/data/secret"
        put_script "c/$name/output_validators/v.sh" "${checkers[$name]}"
    done
    mv c/unbuilt/output_validators/v.{sh,c}
    sum_package c/well
    expect 1 dokubatch judge c --junit j.xml --html page.html
    same "$(cells 3,5 | uniq)" {crash,flood,hang,status,unbuilt},jury-error well,ok
    holds "$OUT" 'the checker v.sh gave no verdict: killed by signal 11 (SIGSEGV): last words'
    holds "$OUT" 'gave no verdict: wrote over 1 MiB: '
    holds "$OUT" 'gave no verdict: used over 1 s of CPU time'
    holds "$OUT" 'gave no verdict: exit status 0'
    holds "$OUT" 'the checker v.c does not build: v.c:1:1: error'
    holds "$ERR" '6 problems, 6 solutions on 9 tests: 1 as expected, 5 not judged'
    holds j.xml 'tests="6" failures="5"'
    same "$(grep -c '<details open>' page.html)" 5
}

derived_ms() {
    sed -n 's/.*The time limit of \([0-9.]*\) s is derived.*/\1/p' "$ERR" | awk '{ print $1 * 1000 }'
}

# slow.c takes at least 140 ms, and a busy machine may make that more.
test_a_time_limit_is_stated_or_derived_or_assumed() {
    sum_package p 'problem_format_version: 2025-09\nlimits: {time_resolution: 0.25}\n'
    rm -r p/data/secret/{2,10}.* p/data/sample
    put p/submissions/accepted/slow.c '#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < 140000) continue; puts("3"); }\n'
    put_script p/submissions/time_limit_exceeded/spin.sh 'exec contestant spin'
    expect 0 dokubatch judge p
    local limit slowest
    limit=$(derived_ms) slowest=$(grep slow.c "$OUT" | cut -d, -f9)
    ((limit >= 500 && limit % 250 == 0 && limit >= 2 * (slowest - 1) && limit <= 2 * (slowest + 1) + 250))
    same "$(cells 8)" '' '' 'used over the derived limit of CPU time'
    local shard
    for shard in 1 2 3; do
        expect 0 dokubatch judge p --shard "$shard/3"
        [[ -z $(cells 1) ]] || (($(derived_ms) >= 500))
    done
    expect 1 dokubatch judge p --time-limit 0.1
    expect 0 dokubatch run p -- echo 3
    holds "$ERR" 'p states no time limit, so each start had 10 s.'
    put p/.timelimit '0.1\n'
    expect 1 dokubatch run p -- p/submissions/accepted/slow.c
    same "$(cells 7)" 'used over 0.1 s of CPU time'
}

test_the_output_limit_comes_after_the_time_limit_and_a_crash() {
    sum_package p 'limits: {time_limit: 0.3, output: 1}\n'
    rm -r p/data/secret
    put_script p/submissions/accepted/a.sh 'exec yes'
    put_script p/submissions/accepted/b.sh 'yes | head -c 2000000; exit 1'
    put_script p/submissions/accepted/c.sh 'yes | head -c 2000000'
    put_script p/submissions/accepted/d.sh "yes | head -c 2000000 >&2; $SUM"
    expect 1 dokubatch judge p
    same "$(cells 5 | xargs)" 'time-limit runtime-error output-limit ok ok'
    echo 'problem_format_version: 2025-09' >>p/problem.yaml
    expect 1 dokubatch judge p
    same "$(cells 5 | xargs)" 'time-limit runtime-error output-limit output-limit ok'
}

test_first_failure_stops_where_the_expectation_is_settled() {
    sum_package p
    put_script p/submissions/run_time_error/late.sh 'read -r a b; [ "$a" != 0 ] && echo 9'
    put_script p/submissions/wrong_answer/crash.sh 'exit 1'
    expect 1 dokubatch judge p --first-failure
    same "$(cells 5 | xargs)" 'ok ok ok ok wrong-answer wrong-answer runtime-error runtime-error'
    holds "$ERR" 'crash.sh: expected wrong-answer, found runtime-error on sample/s.in'
    lacks "$ERR" 'late.sh: expected'
}

test_rules_of_submissions_yaml_hold_test_by_test() {
    sum_package p 'problem_format_version: 2025-09\n'
    put_script p/output_validator/check.sh "$CHECK_SUM"
    put_script p/submissions/wrong_answer/four.sh 'echo 4'
    local rules status
    while IFS='|' read -r status rules; do
        put p/submissions/submissions.yaml "wrong_answer/four.sh: {$rules}\n"
        expect "$status" dokubatch judge p
    done <<'END'
0|sample: {permitted: [AC]}, secret: {permitted: [WA]}
1|sample: {required: [WA]}
1|secret/1*: {permitted: [AC]}
0|message: 'the sum: 4'
1|message: 'the sum: 5'
END
}

guess_package() {
    put p/problem.yaml 'validation: custom interactive\nlimits: {time_limit: 0.3}\n'
    put p/data/secret/1.in '5\n' && put p/data/secret/1.ans ''
    put_script p/output_validators/v.sh 'read -r secret <"$1"; echo ready
for try in 1 2 3 4 5 6; do
    read -r guess || break
    [ "$guess" = "$secret" ] && { echo yes; exit 42; }
    [ "$guess" = die ] && exit 5
    echo no
done
echo "not guessed" >"$3/judgemessage.txt"; exit 43'
}

test_an_interactor_and_a_solution_converse() {
    guess_package
    local count='read -r x; for i in 1 2 3 4 5 6; do echo $i; read -r x; [ "$x" = yes ] && break; done'
    put_script s/a.sh "$count"
    put_script s/b.sh 'read -r x; echo 1; read -r x'
    put_script s/c.sh "$count; exit 3"
    put_script s/d.sh 'read -r x; read -r x'
    put_script s/e.sh 'while echo 0; do read -r x || { sleep 0.2; exit 1; }; done'
    put_script s/f.sh 'echo die; read -r x'
    put_script s/g.sh 'exec contestant spin'
    mkdir p/submissions && mv s p/submissions/accepted
    expect 1 dokubatch judge p --keep kept
    same "$(cells 5,8)" ok, 'wrong-answer,not guessed' 'runtime-error,exit status 3' \
        'time-limit,still running after 1.6 s of wall time' 'wrong-answer,not guessed' \
        'jury-error,the interactor v.sh gave no verdict: exit status 5' 'time-limit,used over 0.3 s of CPU time'
    same "$(cat kept/*b.sh*.interaction)" '<ready' '>1' '<no'
    expect 0 dokubatch run p -- sh -c "$count"
}

# ends_alike SOLUTION ROW: on many like tests, with more workers than CPUs.
ends_alike() {
    put_script p/submissions/accepted/a.sh "$1"
    expect 1 dokubatch judge p -j 8
    same "$(cells 5,8 | uniq -c | sed 's/^ *//')" "40 $2"
}

test_a_conversation_has_one_verdict_whoever_ends_first() {
    local i
    guess_package && put p/problem.yaml 'validation: custom interactive\nlimits: {time_limit: 5}\n'
    for i in {2..40}; do put "p/data/secret/$i.in" '5\n' && put "p/data/secret/$i.ans" ''; done
    ends_alike 'printf "0\n0\n0\n0\n0\n0\n"; exit 1' 'wrong-answer,not guessed'
    ends_alike 'printf "0\n0\n0\n0\n0\n0\n"; kill -SEGV $$' 'wrong-answer,not guessed'
    ends_alike 'printf "0\n0\n0\n0\n0\n0\n"; exec contestant spin' 'wrong-answer,not guessed'
    ends_alike 'echo 0; exit 1' 'runtime-error,exit status 1'
    ends_alike 'echo 0; exec >&-; sleep 0.02; exit 1' 'runtime-error,exit status 1'
    ends_alike 'echo 0' 'wrong-answer,not guessed'
    # It reads ahead, and so waits for input while it still thinks.
    put_script p/output_validators/v.sh 'exec < <(cat); read -r guess; sleep 0.05; exit 43'
    ends_alike 'echo 0; exit 1' 'wrong-answer,the interactor rejects the output'
}

test_a_solution_past_its_limit_ends_the_conversation() {
    guess_package
    put_script p/output_validators/v.sh "sleep 20; touch $NOTES/woke; exit 42"
    put_script p/submissions/accepted/a.sh 'exec contestant spin'
    expect 1 dokubatch judge p
    same "$(cells 5)" time-limit
    [[ ! -e $NOTES/woke ]]
}

test_a_start_from_before_the_limit_was_derived_is_held_to_its_wall_time() {
    sum_package p && rm -r p/data/secret
    put_script p/submissions/accepted/sum.sh "sleep 3.3; $SUM"
    expect 1 dokubatch judge p
    same "$(cells 5,8)" 'time-limit,used over the derived limit of wall time'
}

test_an_interactor_can_end_the_input_and_still_listen() {
    put p/problem.yaml 'name: Count\nvalidation: custom interactive\nlimits: {time_limit: 2}\n'
    put p/data/secret/1.in '3\n' && put p/data/secret/1.ans ''
    put_script p/output_validators/v.sh 'seq 3; exec >&-; read -r count; [ "$count" = 3 ] && exit 42; exit 43'
    put_script p/submissions/accepted/a.sh 'wc -l'
    expect 0 dokubatch judge p
    expect 0 dokubatch judge p --keep kept
}

test_a_checker_can_ask_for_more_passes() {
    put p/problem.yaml 'problem_format_version: 2025-09\ntype: multi-pass\nname: Twice\nlimits: {validation_passes: 3}\n'
    put p/data/secret/1.in '1\n' && put p/data/secret/1.ans '8\n'
    put_script p/output_validator/v.sh 'read -r given <"$1"; read -r last <"$2"; read -r found
echo "$given" >>"$3/seen"
[ "$found" = "$last" ] && exit 42
[ "$found" = stay ] && { echo 1 >"$3/nextpass.in"; exit 43; }
[ "$found" -gt "$given" ] || { xargs <"$3/seen" >"$3/judgemessage.txt"; exit 43; }
echo "$found" >"$3/nextpass.in"; exit 42'
    put_script p/submissions/accepted/a.sh 'read -r n; [ ! -e left ] && touch left && echo $((2 * n))'
    put_script p/submissions/accepted/b.sh 'echo 2'
    put_script p/submissions/accepted/c.sh 'read -r n; echo $((n + 1))'
    put_script p/submissions/accepted/d.sh 'echo stay'
    expect 1 dokubatch judge p --keep kept
    same "$(cells 5 | xargs)" 'ok wrong-answer jury-error jury-error'
    holds "$OUT" ',1 2,'
    holds "$OUT" 'asks for more than the 3 passes'
    holds "$OUT" 'and yet writes nextpass.in'
    same "$(cat kept/*b.sh*.interaction)" '<1' '>2' --- '<2' '>2'
    same "$(cat kept/*b.sh*.in)" 1
}

test_both_juries_judge_a_built_in_package() {
    put p/problem.yaml 'name: Ours\n'
    put_pair p/data/secret/1.in p/data/secret/1.ans
    put_script p/submissions/accepted/right.sh contestant
    put_script p/submissions/wrong_answer/seven.sh 'echo 7'
    expect 0 dokubatch judge p
    same "$(cells 3,5)" meta-sudoku,{ok,wrong-answer}
    put p/data/secret/1.ans '7\n'
    expect 1 dokubatch judge p
    same "$(cells 5 | xargs)" 'jury-error jury-error'
    holds "$OUT" 'the stored answer is wrong: case 1: expected 24, found 7'
    expect 0 dokubatch run p -- contestant

    put p/problem.yaml 'validation: custom\n' && put p/data/secret/1.ans "$ONE_ANSWER"
    put_script p/output_validators/v.sh 'exit 42'
    expect 1 dokubatch judge p
    same "$(cells 5 | xargs)" 'ok jury-error'
    holds "$OUT" 'the checker accepts this wrong output: case 1: expected 24, found 7'
    put_script p/output_validators/v.sh 'echo never >&2; exit 43'
    expect 1 dokubatch judge p
    same "$(cells 5 | xargs)" 'jury-error wrong-answer'
    holds "$OUT" 'the checker rejects this right output: never'
}

test_what_cannot_be_judged_is_never_ok() {
    sum_package p
    put p/submissions/accepted/a.x ''
    put x.json '{"x": {"extensions": [".x"], "run": ["no-such-tool", "{source}"]}}'
    expect 0 dokubatch judge p --languages x.json --skip-missing --junit j.xml
    same "$(cells 1,2,5 | head -n 1)" p/submissions/accepted/a.x,,not-judged
    holds j.xml 'tests="2" failures="0" errors="0" skipped="1"'
    rm p/submissions/accepted/sum.sh
    expect 1 dokubatch judge p --languages x.json --skip-missing
    holds "$ERR" 'p: found no solution that the installed tools can judge'
    put_script p/submissions/accepted/sum.sh "$SUM"
    rm p/submissions/accepted/a.x p/data/*/*.ans
    expect 1 dokubatch judge p
    same "$(cells 5 | uniq)" no-answer
    grep -qE 'sum.sh +not-judged' "$ERR"
}

test_only_a_named_package_lends_its_jury_to_a_program() {
    sum_package c/p 'validation: custom\n'
    put_script c/p/output_validators/v.sh "touch $NOTES/ran; exit 42"
    put s/a.py 'print(1)\n'
    expect 2 dokubatch run c -- true
    holds "$ERR" c/p
    expect 2 dokubatch judge c --solutions s
    [[ ! -e $NOTES/ran ]]
    expect 0 dokubatch run c -p external -- true
    [[ -e $NOTES/ran ]]
    sum_package c/q
    expect 2 dokubatch judge c/p c/q --solutions s
    holds "$ERR" 'all tests must be of one problem'
}

test_loose_tests_join_a_single_package() {
    sum_package p
    put extra/big.in '1000 1\n' && put extra/big.ans '1001\n'
    expect 0 dokubatch judge p extra
    same "$(cells 2,3 | tail -n 1)" extra/big.in,p
    sum_package q
    expect 0 dokubatch judge p q extra
    holds "$ERR" 'extra/big.in: warning: skipped, since it lies in none of the packages'
    lacks "$OUT" big
}

test_a_test_that_vanishes_during_the_run_is_not_passed() {
    sum_package p 'limits: {time_limit: 5}\n'
    put_script p/submissions/accepted/sum.sh "rm -f $PWD/p/data/secret/2.in; $SUM"
    expect 1 dokubatch judge p -j 1 --no-sandbox
    holds "$ERR" 'sum.sh: bad-input on secret/2.in'
}

test_a_link_to_a_test_that_has_passed_is_run_only_with_other_arguments() {
    sum_package p 'limits: {time_limit: 5}\n'
    put_script p/submissions/accepted/sum.sh "echo >>$NOTES/starts; $SUM"
    mkdir p/data/secret/{same,strict}
    ln -s ../1.{in,ans} p/data/secret/same
    ln -s ../1.{in,ans} p/data/secret/strict
    put p/data/secret/strict/testdata.yaml 'output_validator_flags: case_sensitive\n'
    bsdtar -acf p.tar p
    local path
    for path in p p.tar; do
        : >"$NOTES/starts"
        expect 0 dokubatch judge "$path" -j 1
        same "$(cells 5 | uniq -c | xargs) $(wc -l <"$NOTES/starts")" '6 ok 5'
    done
}

test_first_failure_stops_a_solution_of_which_nothing_is_expected() {
    sum_package p 'limits: {time_limit: 5}\n'
    put_script p/submissions/other/zero.sh 'echo 0'
    expect 0 dokubatch judge p --first-failure
    same "$(grep -c zero.sh "$OUT")" 1
}
