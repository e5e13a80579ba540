# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# What --strengthen may add to a package. The problem is to double a number below 100.

readonly DOUBLE='read -r n; echo $((2 * n))'

# validator FILE PATTERN
validator() {
    put_script "$1" "read -r n && ! read -r more && case \$n in $2) exit 42 ;; esac; echo too large >&2; exit 43"
}

# doubling FOLDER: digit.sh passes its tests, and first fails on 5.
doubling() {
    put "$1/problem.yaml" 'name: Double\nlimits: {time_limit: 5}\n'
    put "$1/data/secret/1.in" '3\n' && put "$1/data/secret/1.ans" '6\n'
    put "$1/data/secret/2.in" '4\n' && put "$1/data/secret/2.ans" '8\n'
    validator "$1/input_validators/v.sh" '[0-9] | [1-9][0-9]'
    put_script "$1/submissions/accepted/a.sh" "$DOUBLE"
    put_script "$1/submissions/wrong_answer/digit.sh" 'read -r n; echo $((2 * n % 10))'
}

# adds_nothing STATUS TEXT PACKAGE ARGUMENT...: of judge, which appends to PACKAGE.
adds_nothing() {
    local before
    before=$(find "$3" | sort)
    expect "$1" dokubatch judge "${@:4}" --rounds 40 --strengthen "$3" --append && holds "$ERR" "$2"
    same "$(find "$3" | sort)" "$before"
}

# adds_five PACKAGE ARGUMENT...
adds_five() {
    expect 1 dokubatch judge "${@:2}" --rounds 40 --strengthen "$1" --append
    same "$(cat "$1"/data/secret/breaks-digit-sh.{in,ans})" 5 10
}

test_the_validators_of_the_package_that_takes_a_test_decide() {
    doubling p && doubling q && validator q/input_validators/second.sh '[0-4]'
    adds_nothing 1 'was not added to q, since its validators do not accept it' q p
    rm -r q/input_validators
    adds_nothing 1 'no validator says which inputs are legal' q p
    put q/input_validators/v.c 'no program'
    adds_nothing 1 'No test was added to q' q p --skip-missing
    rm -r q && doubling q && adds_five q p
}

test_a_validator_of_the_user_adds_to_those_of_the_package() {
    doubling p && validator p/input_validators/v.sh '[0-4]'
    put_script any.sh 'exit 42'
    adds_nothing 1 '0 new tests' p p --validator any.sh --protocol icpc
    doubling p && validator small.sh '[0-4]'
    adds_nothing 1 '0 new tests' p p --validator small.sh --protocol icpc
}

test_a_reference_of_the_user_must_agree_with_every_accepted_solution() {
    doubling p
    put_script capped.sh 'read -r n; echo $((n < 5 ? 2 * n : 9))'
    adds_nothing 1 '0 new tests' p p --reference capped.sh
    put_script right.sh "$DOUBLE # again"
    adds_five p p --reference right.sh
}

test_accepted_solutions_that_disagree_put_the_validators_in_doubt() {
    local odd
    for odd in 'echo 0' 'exit 1'; do
        rm -rf p most && doubling p
        put_script p/submissions/accepted/b.sh "$DOUBLE # again"
        put_script p/submissions/accepted/odd.sh "read -r n; if ((n < 5)); then echo \$((2 * n)); else $odd; fi"
        adds_nothing 1 'No test was added to p' p p
        holds "$ERR" odd.sh
        expect 1 dokubatch judge p --rounds 40 --strengthen most
        same "$(cat most/*.ans | sort -u)" 10
    done
}

test_an_accepted_solution_that_fails_a_stored_test_is_named_and_left_out() {
    doubling p
    put_script p/submissions/accepted/0.sh 'echo 6'
    adds_nothing 1 '0.sh does not pass the stored tests' p p
    expect 1 dokubatch judge p --rounds 40 --strengthen found
    same "$(cat found/*.ans)" 10
    expect 1 dokubatch stress p -- bash p/submissions/wrong_answer/digit.sh && holds "$ERR" 0.sh
    same "$(<"$OUT")" 5
}

test_an_accepted_solution_that_cannot_run_is_left_out_only_on_request() {
    doubling p && put p/submissions/accepted/b.zz 'x'
    put languages.json '{"zz": {"extensions": [".zz"], "run": ["no-such-tool", "{source}"], "if_missing": "not-judged"}}'
    adds_nothing 1 'b.zz cannot be run' p p --languages languages.json
    adds_five p p --languages languages.json --skip-missing
}

test_a_test_is_judged_with_the_settings_of_its_place() {
    doubling p && doubling q
    put q/data/secret/testdata.yaml 'output_validator_flags: float_absolute_tolerance 500\n'
    adds_nothing 1 'digit.sh passes it there' q p
    put p/problem.yaml 'name: Double\nlimits: {time_limit: 0.1}\n'
    put_script p/submissions/accepted/a.sh 'read -r n; ((n != 5)) || sleep 1.4; echo $((2 * n))'
    adds_nothing 1 'a.sh gets time-limit on a new input' p p --time-limit 5
}

test_the_package_of_another_problem_is_refused() {
    doubling p && doubling q && put q/problem.yaml 'name: Triple\n'
    adds_nothing 2 'another problem' q p
    doubling q && put q/data/secret/1.ans '9\n'
    adds_nothing 2 'another problem' q p
    put t/1.in "$BOX"
    expect 2 dokubatch audit t --strengthen p --append && holds "$ERR" 'another problem'
}

test_a_place_that_the_package_would_not_judge_is_refused() {
    doubling p
    adds_nothing 2 'lies among the tests of a package' p/data/secret p
    expect 2 dokubatch judge p --strengthen p/data/secret/new && holds "$ERR" 'lies among the tests'
    mkdir shared && mv p/data/secret/2.* shared && ln -s ../../../shared p/data/secret/more
    adds_nothing 2 'lies among the tests of a package' shared p
    adds_nothing 2 'a link leads' p p
    mv shared p/data/sample && ln -sfn ../sample p/data/secret/more
    adds_nothing 2 'to its samples' p p
    put p/generators/generators.yaml 'data: {}\n'
    adds_nothing 2 '{copy: found/NAME}' p p
    expect 1 dokubatch judge p --rounds 40 --strengthen p/generators/found
    same "$(cat p/generators/found/*.in)" 5
}

test_audit_adds_to_a_package_by_the_same_rules() {
    put p/problem.yaml 'name: Meta Sudoku\n'
    put_pair p/data/secret/1.in p/data/secret/1.ans
    put_script p/submissions/accepted/a.sh 'echo 24'
    expect 1 dokubatch audit p --strengthen p --append && holds "$ERR" 'a.sh gets wrong-answer on a new input'
    same "$(echo p/data/secret/*.in)" p/data/secret/1.in
    rm p/submissions/accepted/a.sh && cp "$ROOT/data/solutions/meta-sudoku/accepted/enumerate.c" p/submissions/accepted
    expect 0 dokubatch audit p --strengthen p --append
    expect 0 dokubatch audit p --strict
}

test_an_answer_that_the_checker_rejects_blames_the_reference() {
    doubling p && put p/problem.yaml 'name: Double\nvalidation: custom\nlimits: {time_limit: 5}\n'
    put_script p/output_validators/c.sh 'read -r n <"$1"; read -r found; [ "$found" = $((2 * n)) ] && exit 42; exit 43'
    mv p/submissions/wrong_answer/digit.sh p/submissions/accepted/a.sh
    expect 1 dokubatch stress p --rounds 40 -- sh -c "$DOUBLE" && holds "$ERR" accepted/a.sh
    put_script p/submissions/wrong_answer/eight.sh 'read -r n; echo $((n < 5 ? 2 * n : 8))'
    adds_nothing 1 accepted/a.sh p p
}

# The tool of the language zz is missing, and sh stands in for it.
stand_in_for_zz() {
    put languages.json '{"zz": {"extensions": [".zz"], "run": ["no-such-tool", "{source}"], "if_missing": "yy"},
        "yy": {"extensions": [".yy"], "run": ["sh", "{source}"]}}'
}

test_a_validator_that_fails_under_a_stand_in_ends_the_search() {
    doubling p && stand_in_for_zz && rm p/input_validators/v.sh
    put p/input_validators/v.zz 'read -r n; case $n in [34]) exit 42 ;; esac; exit 1\n'
    adds_nothing 1 'ended without a verdict: no-such-tool is not installed' p p --languages languages.json
    lacks "$ERR" 'digit.sh: passes every test, but'
    local wrong=(--languages languages.json -- bash p/submissions/wrong_answer/digit.sh)
    expect 1 dokubatch stress p "${wrong[@]}"
    holds "$ERR" 'no-such-tool is not installed' && [[ ! -s $OUT ]]
    expect 0 dokubatch stress p --skip-missing "${wrong[@]}"
    holds "$ERR" 'no-such-tool is not installed' && lacks "$ERR" 'No failure'
}

test_a_solution_that_fails_under_a_stand_in_is_neither_blamed_nor_passed() {
    stand_in_for_zz && put crash.zz 'exit 1\n'
    expect 1 dokubatch stress -p ndoku --languages languages.json -- crash.zz
    holds "$ERR" 'no-such-tool is not installed' && lacks "$ERR" 'No failure' && [[ ! -s $OUT ]]
    doubling p
    expect 2 dokubatch stress p --languages languages.json --reference crash.zz -- cat
    holds "$ERR" 'the reference crash.zz gets not-judged'
}

test_an_accepted_solution_that_fails_under_a_stand_in_is_left_out_only_on_request() {
    doubling p && stand_in_for_zz
    put p/submissions/accepted/b.zz 'read -r n; [ "$n" -lt 5 ] && echo $((2 * n))\n'
    adds_nothing 1 'b.zz: no-such-tool is not installed' p p --languages languages.json
    lacks "$ERR" 'Either a solution is wrong'
    adds_five p p --languages languages.json --skip-missing
}

test_a_generator_does_not_go_without_a_validator_whose_tool_is_missing() {
    doubling p && put p/input_validators/w.zz 'x' && put_script gen.sh 'echo "$1"'
    put languages.json '{"zz": {"extensions": [".zz"], "run": ["no-such-tool", "{source}"]}}'
    expect 2 dokubatch stress p --languages languages.json --generator gen.sh -- sh -c "$DOUBLE"
    holds "$ERR" 'no-such-tool is not installed'
}

test_a_search_without_a_program_whose_tool_is_missing_is_a_finding_unless_it_is_skipped() {
    put languages.json '{"zz": {"extensions": [".zz"], "run": ["no-such-tool", "{source}"]}}'
    local file right=(--rounds 5 --languages languages.json -- sh -c "$DOUBLE")
    for file in input_validators/w.zz submissions/accepted/b.zz; do
        rm -rf p && doubling p && put "p/$file" 'x'
        expect 1 dokubatch stress p "${right[@]}"
        holds "$ERR" 'whose tool is missing' && holds "$ERR" 'Install no-such-tool'
        expect 0 dokubatch stress p --skip-missing "${right[@]}"
    done
}
