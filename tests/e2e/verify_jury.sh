# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# What verify asks of validators, checkers, interactors and solutions, and how it builds and starts them.

# shellcheck source=tests/harness/healthy.sh
source "$ROOT/tests/harness/healthy.sh"

# accepts PROGRAM SCRIPT MESSAGE
accepts() {
    healthy p && put_script "p/$1" "$2"
    expect 0 dokubatch verify p
    same "$(sed -n 's/.*,warning,"\?[a-z ]* accepts\? //p' "$OUT" | sed 's/"\?,[0-9]*$//')" "$3"
}

test_validators_get_junk_and_near_misses() {
    local v=input_validators/v.sh
    accepts $v 'exit 42' 'a text of junk'
    accepts $v 'head -n 1 | grep -aqx "[0-9] [0-9]" && exit 42' 'an input with the last line twice, or with junk after it'
    accepts $v "tr -d '\r' | { $VALIDATE; }" 'an input with CRLF'
    accepts $v "sed 's/  */ /; s/ $//' | { $VALIDATE; }" 'an input with an extra space'
    accepts $v "sed -E 's/0([0-9])/\1/' | { $VALIDATE; }" 'an input with a leading zero'
    accepts $v "sed -E 's/^[0-9]$/& 0/' | { $VALIDATE; }" 'an input cut short'
    accepts $v "sed -E 's/^0([0-9])/\1/' | { $VALIDATE; }" ''
    accepts $v "${VALIDATE/exit 43/kill -SEGV \$\$}" ''
    accepts input_validators/lax.sh 'exit 42' ''
}

test_checkers_get_junk_and_near_misses() {
    local c=output_validator/c.sh
    accepts $c 'grep -aq . && exit 42; exit 43' 'a text of junk'
    accepts $c 'read -r found || exit 42; [ "$found" = "$(cat "$2")" ] && exit 42; exit 43' 'an empty file'
    accepts $c 'read -r found; [ "$found" = "$(cat "$2")" ] && exit 42; exit 43' 'an answer with the last line twice, or with junk after it'
    accepts $c '[[ $(tr "\0" x) =~ ^[0-9]+$ ]] && exit 42; exit 43' 'an answer with a number changed, or of another test'
    accepts $c "[ \"\$(cat \"\$2\")\" = 3 ] && exit 42; $CHECK" ''
    accepts data/secret/test_group.yaml 'output_validator_args: [float_tolerance, "1e6"]' 'an answer with a number changed, or of another test'
    holds "$ERR" 'such as its tolerance'
    accepts data/secret/test_group.yaml 'output_validator_args: [float_tolerance, "1e-6"]' ''
}

test_a_checker_fails() {
    with_checker && output_test valid_output '+2\n'
    finds 1 checker,data/valid_output/t.out,failed
    with_checker && output_test invalid_output ' 2\n'
    finds 1 checker,data/invalid_output/t.out,failed
    with_checker "${CHECK/exit 43/[ \"\$found\" = -1 ] || exit 43}"
    finds 1 checker,output_validator,failed
    holds "$OUT" "on the output '-1' for data/sample/s.in, the checker output_validator gave no verdict"
    with_checker "${CHECK/exit 43/[ \"\$found\" = 9 ] || exit 43}"
    finds 1 checker,output_validator,failed
    holds "$OUT" 'on an answer with a number changed for data/sample/s.in'
}

interactive() {
    with_checker "cat \"\$1\"; read -r found; $1" && echo 'type: interactive' >>p/problem.yaml
}

test_an_interactor_gets_only_junk() {
    interactive '[ "$found" = "$(cat "$2")" ] && exit 42; exit 43'
    finds 0 ''
    holds "$OUT" ,checker,output_validator,ok,
    interactive '[ "$found" = "$(cat "$2")" ] && exit 42; exit 1'
    finds 1 checker,output_validator,failed
    holds "$OUT" 'on a text of junk for data/sample/s.in, the interactor output_validator gave no verdict'
    interactive 'exit 42'
    finds 0 checker,output_validator,warning
}

test_junk_goes_through_every_pass() {
    local next='[ -e "$3/seen" ] || { touch "$3/seen"; cp "$1" "$3/nextpass.in"; exit 42; }'
    with_checker "$next; $CHECK" && echo 'type: multi-pass' >>p/problem.yaml
    finds 0 ''
    put_script p/output_validator/c.sh "$next; exit 42"
    finds 0 checker,output_validator,warning
    put_script p/output_validator/c.sh "$next; ${CHECK/exit 43/exit 1}"
    finds 1 checker,output_validator,failed
}

test_answer_validators_are_run() {
    healthy p && put p/data/secret/test_group.yaml 'answer_validator_args: ["2"]\n'
    put_script p/answer_validators/a.sh '[ -s "$1" ] && grep -qxE "[0-9]{1,${2:-1}}" && exit 42; exit 43'
    put p/data/invalid_answer/x.in '1 1\n' && put p/data/invalid_answer/x.ans '22\n'
    finds 0 ''
    rm p/data/secret/test_group.yaml && put p/data/invalid_answer/x.ans '2\n'
    finds 0 answer,data/{secret/2,invalid_answer/x}.ans,warning
}

test_the_answer_of_a_sample_may_be_a_hint_if_another_file_is_shown() {
    with_checker && put p/data/sample/s.ans 'hint\n' && put p/data/sample/s.out '4\n'
    finds 0 ''
}

test_the_jury_gets_absolute_paths_and_its_own_files() {
    with_checker "cd /; $CHECK"
    rm p/input_validators/v.sh && put p/input_validators/v/limit.txt 9
    put_script p/input_validators/v/v.sh "[ -s limit.txt ] && [ -s more.txt ] || exit 43; $VALIDATE"
    local test
    for test in sample/s secret/{1,2}; do put "p/data/$test.files/more.txt" "$test"; done
    finds 0 ''
    put_script p/output_validator/c.sh 'echo "cannot use $1" >&2; exit 1'
    expect 1 dokubatch judge p && holds "$OUT" ': cannot use input'
}

test_validation_time_is_not_for_input_validators() {
    healthy p 'time_limit: 5, validation_time: 1' && rm -r p/data/secret/2.*
    put_script p/input_validators/w.sh 'if [ "$(tr -d "\0")" = "1 2" ]; then while ((SECONDS < 2)); do :; done; fi; exit 42'
    finds 0 ''
}

test_a_validator_in_a_language_that_we_cannot_run_is_skipped() {
    local ending
    for ending in rb viva; do
        healthy p && put "p/input_validators/w.$ending" ''
        put languages.json '{"viva": {"extensions": [".viva"], "run": ["no-such-tool"]}}'
        expect 1 dokubatch verify p --languages languages.json
        holds "$OUT" "w.$ending,skipped"
        expect 0 dokubatch verify p --languages languages.json --skip-missing
    done
}

test_a_script_with_crlf_or_a_bom_is_named_as_that() {
    healthy p && put p/output_validator/run '#!/bin/sh\r\nexit 42\r\n' && chmod +x p/output_validator/run
    expect 1 dokubatch judge p && holds "$OUT" 'found CRLF line ends in the script run'
    put p/output_validator/run '\xEF\xBB\xBF#!/bin/sh\nexit 42\n'
    expect 1 dokubatch judge p && holds "$OUT" 'found a BOM in the script run'
}

test_a_source_keeps_its_name_and_finds_only_its_judges_headers() {
    healthy p && put_script p/submissions/accepted/named.sh "[ \"\${0##*/}\" = named.sh ] && { $SUM; }"
    finds 0 ''
    put p/submissions/accepted/two/add.h '' && put p/submissions/accepted/two/main.cpp '#include <add.h>\nint main() {}\n'
    finds 1 solution,submissions/accepted/two,failed
    holds "$OUT" compile-error
}

test_a_solution_may_write_files_only_where_that_is_allowed() {
    healthy p && put_script p/submissions/accepted/notes.sh "touch notes; rm notes; $SUM"
    finds 0 solution,submissions/accepted/notes.sh,warning
    echo 'allow_file_writing: true' >>p/problem.yaml
    finds 0 ''
}

# It is wrong on the first secret test, and crashes on the second.
readonly WRONG_THEN_CRASH='read -r a b; [ "$a" = 9 ] && exit 1; echo 4'

test_verify_and_judge_agree_on_what_follows_the_first_failure() {
    healthy p && put_script p/submissions/wrong_answer/w.sh "$WRONG_THEN_CRASH"
    finds 1 solution,submissions/wrong_answer/w.sh,failed
    expect 1 dokubatch judge p
    healthy_legacy p && put_script p/submissions/wrong_answer/w.sh "$WRONG_THEN_CRASH"
    finds 0 solution,submissions/wrong_answer/w.sh,warning
    mv p/submissions/{wrong_answer,run_time_error}
    finds 0 solution,submissions/run_time_error/w.sh,warning
    holds "$OUT" 'its first failure is wrong-answer'
}

test_a_slow_solution_stops_but_for_the_tests_that_a_rule_names() {
    healthy p 'time_limit: 0.1, time_resolution: 0.1, time_multipliers: {ac_to_time_limit: 1}'
    put_script p/submissions/time_limit_exceeded/s.sh 'read -r a b; [ "$a" = 2 ] && exec contestant spin; echo 3'
    finds 0 ''
    put p/submissions/submissions.yaml 'time_limit_exceeded/s.sh: {secret/1: {permitted: [AC]}}\n'
    finds 0 ''
    sed -i s,secret/1,secret/2, p/submissions/submissions.yaml
    finds 1 solution,submissions/time_limit_exceeded/s.sh,failed
}

test_a_message_counts_only_in_its_file() {
    with_checker && put_script p/submissions/wrong_answer/w.sh 'echo 0'
    put p/submissions/submissions.yaml 'wrong_answer/w.sh: {message: not the sum}\n'
    finds 0 ''
    sed -i 's|>"$3/judgemessage.txt"|>\&2|' p/output_validator/c.sh
    finds 1 solution,submissions/wrong_answer/w.sh,failed
}

test_whatever_may_not_time_out_bounds_a_derived_limit() {
    healthy p 'time_resolution: 0.1' && rm p/data/secret/2.*
    put p/submissions/wrong_answer/w.c '#include <time.h>\nint main(void) { while (clock() < 150000) continue; return 0; }\n'
    finds 0 ''
    put p/submissions/submissions.yaml 'wrong_answer: {use_for_time_limit: false}\n'
    finds 1 solution,submissions/wrong_answer/w.c,failed
}

test_a_folder_of_solutions_sets_an_expectation_under_any_spelling() {
    put t/1.in '1 2\n' && put t/1.ans '3\n' && put wrong_answer/w.c 'int main(void) { return 0; }\n'
    local path
    for path in . ./ w.c ./w.c ../wrong_answer; do
        expect 0 env -C wrong_answer dokubatch judge ../t -p external --solutions "$path"
    done
}
