# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# The audit of other problems. The problem is to say whether a number from 1 to 900 is at most 613.

# c_program FILE BODY: it has read a number into n.
c_program() {
    put_script "$1" "int scanf(const char *, ...), puts(const char *), getchar(void);
int main(void) {
    int n;
    scanf(\"%d\", &n);
    $2
}"
}

# add_test FOLDER NUMBER
add_test() {
    put "$1/data/secret/$2.in" "$2\n" && put "$1/data/secret/$2.ans" "$( (($2 <= 613)) && echo yes || echo no)\n"
}

# The mutants have `n < 613`, `n <= 612` and `n <= 306`, and the tests catch only the last.
weak() {
    local number
    put "$1/problem.yaml" "name: Small $1\nlimits: {time_limit: 1}\n"
    for number in 1 500 900; do add_test "$1" $number; done
    c_program "$1/input_validators/v.c" 'return n >= 1 && n <= 900 && getchar() == 10 && getchar() < 0 ? 42 : 43;'
    c_program "$1/submissions/accepted/a.c" 'puts(n <= 613 ? "yes" : "no");'
}

# audit STATUS ARGUMENT...
audit() {
    expect "$1" dokubatch audit "${@:2}" --rounds 120 --json a.json
}

# values KEY...: those of a.json, in its order, each on a line and without its quotes.
values() {
    local IFS='|'
    sed -nE "s/^ *\"($*)\": \"?(.*[^\",])?\"?,?\$/\2/p" a.json
}

states() {
    values from to state input | paste -d ' ' - - - -
}

test_a_survivor_passes_the_tests_and_fails_on_its_input() {
    weak p
    audit 0 p --html a.html --markdown a.md
    same "$(states)" '<= < survivor 613\n' '613 306 caught null' '613 612 survivor 613\n'
    holds "$OUT" 'p: Weak: 2 of 3 mutants survive'
    holds "$OUT" "submissions/accepted/a.c, line 5: '<=' becomes '<'" && holds "$OUT" 'puts(n < 613 ? "yes" : "no");'
    holds a.html '<del>&lt;=</del><ins>&lt;</ins>' && holds a.md '    p: Weak: 2 of 3'
    audit 1 p --strict
}

test_strengthen_adds_one_test_for_both_survivors() {
    weak p
    audit 0 p --strengthen p --append
    same "$(cat p/data/secret/breaks-a-c-line-5-*)" yes 613
    audit 0 p --strict
    holds "$OUT" 'No survivor in 3 mutants and'
}

test_a_bound_that_no_test_reaches_is_a_gap() {
    weak p && rm p/data/secret/{1,900}.* && add_test p 613 && add_test p 37
    audit 0 p --strengthen new
    same "$(values message)" \
        'the validators allow 1 for token 1 of line 1 in data/secret/37.in, and no test goes below 37' \
        'the validators allow 900 for token 1 of line 1 in data/secret/37.in, and no test goes above 613'
    holds "$OUT" 'p: Weak:'
    same "$(cat new/gap-line-1-token-1-{least,most}.{in,ans})" 1 yes 900 no
    c_program p/input_validators/v.c 'return n >= 1 && getchar() == 10 ? 42 : 43;'
    sed -i 's/int n;/long n;/; s/%d/%ld/' p/input_validators/v.c
    expect 0 dokubatch audit p --rounds 1 --json a.json
    lacks a.json most # a validator without a bound has none to reach
}

test_a_count_takes_its_list_along_to_the_bound() {
    cp -r "$ROOT/data/contest/stretch" p && rm -r p/input_validators/* p/submissions/accepted/*
    c_program p/input_validators/v.c 'int a, k = 0; while (scanf("%d", &a) == 1) k++; return k == n && n >= 1 && n <= 3456 ? 42 : 43;'
    put_script p/output_validator/c.sh 'exit 42'
    c_program p/submissions/accepted/a.c 'puts("any");'
    expect 0 dokubatch audit p --rounds 1 --strengthen new
    same "$(head -n 1 new/gap-line-1-token-1-most.in) $(wc -w <new/gap-line-1-token-1-most.in)" '3456 3457'
}

test_a_bound_may_be_the_largest_that_statements_have() {
    weak p && put p/data/secret/big.in '999999999999999999\n' && put p/data/secret/big.ans 'no\n'
    c_program p/input_validators/v.c 'return n >= 1 && n <= 1000000000000000000 ? 42 : 43;'
    sed -i 's/int n;/long n;/; s/%d/%ld/' p/input_validators/v.c p/submissions/accepted/a.c
    expect 0 dokubatch audit p --rounds 1 --json a.json
    holds a.json 'the validators allow 1000000000000000000 for token 1'
}

test_a_disagreement_stands_when_the_time_runs_out_over_it() {
    weak p && put p/problem.yaml 'name: Small\nlimits: {time_limit: 1000}\n'
    put_script p/submissions/accepted/b.sh 'read -r n; ((n != 900)) || sleep 1000; echo never'
    rm p/data/secret/1.* p/data/secret/500.* && sed -i 's/n <= 900/n <= 899/' p/input_validators/v.c
    expect 1 dokubatch audit p --seconds "$(is_sanitized && echo 20 || echo 4)" --strengthen p --append
    holds "$OUT" 'the accepted solutions disagree on a new input'
    same "$(ls p/data/secret)" 900.ans 900.in
}

test_a_value_that_any_case_reaches_is_no_gap() {
    put p/problem.yaml 'name: Cases\nlimits: {time_limit: 1}\n'
    put p/data/secret/1.in '1\n2\n5 6\n' && put p/data/secret/1.ans 'any\n'
    put p/data/secret/2.in '3\n2\n7 8\n1\n100\n4\n1 2 3 4\n' && put p/data/secret/2.ans 'any\n'
    c_program p/submissions/accepted/a.c 'puts("any");'
    local most
    for most in 100 200; do
        c_program p/input_validators/v.c "int k, a; if (n < 1 || n > 3) return 43;
            while (n--) { if (scanf(\"%d\", &k) < 1 || k < 1 || k > 4) return 43;
                while (k--) if (scanf(\"%d\", &a) < 1 || a < 1 || a > $most) return 43; }
            return 42;"
        expect 0 dokubatch audit p --rounds 1 --json "$most.json"
    done
    holds 100.json '"gaps": []'
    same "$(grep -o 'allow [0-9]* \|above [0-9]*' 200.json | xargs)" 'allow 200 above 100'
}

test_validators_that_accept_nothing_are_a_finding() {
    weak p && rm p/input_validators/v.c && put_script p/input_validators/v.sh 'echo no such module >&2; exit 1'
    audit 1 p
    holds "$OUT" 'p: There was no search, since no new input was legal.'
    holds "$OUT" 'the validators accept no input, not even the smallest test: v.sh: no such module'
    expect 1 dokubatch stress p -- p/submissions/accepted/a.c
    holds "$ERR" 'the validators accept no input' && lacks "$ERR" 'No failure'
}

test_one_input_for_a_survivor_and_a_gap_is_added_once() {
    weak p && rm p/data/secret/900.* && sed -i 's/n <= 900/n <= 613/' p/input_validators/v.c
    audit 0 p --strengthen p --append
    holds "$OUT" 'Weak: 2 of 3 mutants survive, and there is 1 gap.' && holds "$ERR" '1 test written'
}

test_no_test_is_added_where_it_would_change_the_points() {
    weak p && echo 'type: scoring' >>p/problem.yaml && put p/data/secret/testdata.yaml 'accept_score: 10\nrange: 0 30\n'
    audit 1 p --strengthen p --append
    holds "$ERR" 'No test was added to p, since one more would change the points of secret'
    echo 'grader_flags: min' >>p/data/secret/testdata.yaml
    audit 0 p --strengthen p --append
    holds "$ERR" '1 test written'
}

test_the_header_of_a_solution_that_is_a_folder_has_mutants() {
    weak p && mkdir p/submissions/accepted/a && mv p/submissions/accepted/a.c p/submissions/accepted/a/body.h
    put p/submissions/accepted/a/main.c '#include "body.h"\n'
    audit 0 p
    holds "$OUT" "Survivor submissions/accepted/a/body.h, line 5: '<=' becomes '<'"
}

test_a_mutant_that_is_right_never_counts() {
    weak p && add_test p 613 && add_test p 614
    c_program p/submissions/accepted/a.c 'puts(n <= 613 && -n != 5000 ? "yes" : "no"); { int unused[4000]; }'
    audit 0 p --strict
    same "$(states | grep -c survivor)" 0
    same "$(states | grep '^5000 ')" '5000 2500 undecided null' '5000 4999 undecided null'
    same "$(states | grep -c '^4000')" 0 # these build to the same program
}

test_mutants_that_hang_or_flood_are_caught_early_and_not_cached() {
    weak p
    c_program p/submissions/accepted/a.c 'for (volatile int i = 2; i; i -= 2) if (i < 0) puts("x"); puts(n <= 613 ? "yes" : "no");'
    put p/problem.yaml 'name: Small\nlimits: {time_limit: 500}\n'
    audit 0 p --fresh
    same "$(states | grep '^2 [13] ' | sort -u)" '2 1 caught null' '2 1 undecided null' '2 3 caught null'
    # Two programs have been built for the package, and each has a file of results.
    (($(find "$XDG_CACHE_HOME" -type f | wc -l) <= 4))
}

test_a_survivor_that_hangs_has_had_the_whole_time_limit() {
    weak p && put p/problem.yaml 'name: Small\nlimits: {time_limit: 0.4}\n'
    c_program p/submissions/accepted/a.c 'while (*(volatile int *)&n == 1200) {} puts(n <= 613 ? "yes" : "no");'
    audit 0 p
    same "$(states | grep '^1200 600')" '1200 600 survivor 600\n'
    holds "$OUT" 'time-limit: used over 0.4 s'
}

test_accepted_solutions_that_disagree_are_a_finding_and_prove_nothing() {
    weak p && c_program p/submissions/accepted/b.c 'puts(n < 613 ? "yes" : "no");'
    audit 1 p --strengthen p --append
    holds "$OUT" 'the accepted solutions disagree on a new input'
    lacks a.json '"input": "613\n"'
    same "$(echo p/data/secret/*.in | wc -w)" 3
}

test_an_accepted_solution_that_fails_a_test_has_no_mutants() {
    weak p && c_program p/submissions/accepted/0.c 'puts(n < 400 ? "yes" : "no");'
    audit 1 p
    holds "$OUT" 'accepted/0.c answers no new input, since it gets wrong-answer on p/data/secret/500.in'
    same "$(values solution | sort -u)" submissions/accepted/a.c
}

test_a_package_that_cannot_be_audited_says_so_and_stops_no_other() {
    weak c/shell && weak c/lax && weak c/broken && weak c/faulty && weak c/whole
    rm c/shell/submissions/accepted/a.c && put_script c/shell/submissions/accepted/a.sh 'echo yes'
    rm -r c/lax/input_validators
    audit 0 c/shell c/lax c/whole
    same "$(values verdict | cut -c 1-52)" 'Not audited, since it has no accepted solution in C,' \
        'There was no search, since there is no validator to ' 'Weak: 2 of 3 mutants survive.'
    audit 1 c/lax --strict
    echo '}' >>c/broken/input_validators/v.c && echo 'limits: [' >c/faulty/problem.yaml
    audit 1 c --exclude '*/shell/*' --exclude '*/lax/*'
    same "$(values verdict)" 'There was no search, since a validator does not build.' \
        'Not audited, since it has faults.' 'Weak: 2 of 3 mutants survive.'
}

test_a_contest_has_our_problems_too_and_gets_a_folder_for_each() {
    weak c/p && weak c/q && put c/loose/1.in "$BOX"
    audit 0 c --strengthen new
    holds "$OUT" 'ndoku case' && lacks "$ERR" skipped
    same "$(cat new/[pq]/breaks-a-c-*.in)" 613 613
    rm -r c/loose
    audit 0 c --strengthen c --append
    holds "$ERR" '2 tests written to c'
    same "$(cat c/[pq]/data/secret/breaks-a-c-*.in)" 613 613
    audit 2 c --strengthen c/p --append
    holds "$ERR" '--append takes the folder that holds them'
    audit 2 c --strengthen other --layout icpc
    audit 2 c --generator c/p/submissions/accepted/a.c
}

test_judge_strengthens_each_package_of_a_contest() {
    local p
    for p in c/p c/q; do weak $p && c_program $p/submissions/wrong_answer/w.c 'puts(n < 613 ? "yes" : "no");'; done
    expect 1 dokubatch judge c --strengthen new --rounds 120
    same "$(echo new/*/*.in)" 'new/p/breaks-w-c.in new/q/breaks-w-c.in'
    expect 1 dokubatch judge c --strengthen c --append --rounds 120
    expect 0 dokubatch judge c
}

test_a_package_in_an_archive_is_audited_and_one_in_a_pipe_needs_its_kind_named() {
    weak p && tar -czf p.tar.gz p
    audit 0 p.tar.gz
    holds "$OUT" 'Weak: 2 of 3'
    audit 2 - <p.tar.gz
    holds "$ERR" 'cannot be read twice'
    audit 0 -p external - < <(cat p.tar.gz)
    holds "$OUT" 'Weak: 2 of 3'
}

test_a_generator_gives_the_inputs_instead_of_edits() {
    weak p && put_script g.sh 'echo $(($1 + $2))'
    audit 0 p --generator g.sh --generator-args '590 {seed}'
    same "$(states | grep -c 'survivor 613')" 2
}

test_a_second_run_builds_no_mutant_that_was_caught() {
    need_landlock
    weak p && add_test p 613
    audit 0 p
    audit 0 p
    same "$(states)" '<= < caught null' '613 306 caught null' '613 612 caught null'
    holds "$ERR" 'were reused'
    # A kept result is of one test, and goes with it.
    rm p/data/secret/613.*
    audit 0 p
    same "$(states | grep -c survivor)" 2
}

test_the_time_stops_even_a_start_that_is_within_its_limit() {
    weak p && put p/problem.yaml 'name: Small\nlimits: {time_limit: 1000}\n'
    c_program p/submissions/accepted/a.c 'for (;;) {}'
    weak q
    expect 0 timeout 300 dokubatch audit p q --seconds 1
    holds "$OUT" 'p: No mutant was tried, since it needs more --seconds.' && holds "$OUT" 'q: '
}

test_a_slow_validator_gets_a_sample_and_each_failing_input() {
    weak p && rm p/input_validators/v.c
    put_script p/input_validators/v.sh 'n=$(cat); case $n in [1-9] | [1-9][0-9] | [1-8][0-9][0-9] | 900) exit 42 ;; esac; exit 43'
    c_program lax.c 'puts(n > 900 || n < 1 ? "illegal" : n <= 613 ? "yes" : "no");'
    local jobs
    for jobs in 1 3; do
        expect 0 dokubatch stress p -j $jobs --rounds 400 -- lax.c
        holds "$ERR" 'The search ended after its 400 rounds. Of a sample of' && cp "$ERR" $jobs.log
    done
    cmp 1.log 3.log
    c_program late.c 'puts(n % 97 == 96 || n > 900 ? "wrong" : n <= 613 ? "yes" : "no");'
    expect 1 dokubatch stress p -- late.c
    same $(($(<"$OUT") % 97)) 96
}
