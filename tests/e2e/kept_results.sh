# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# Kept results: when one is used, and when it must not be.

# shellcheck source=tests/harness/healthy.sh
source "$ROOT/tests/harness/healthy.sh"

# The variables of a language keep its programs from being kept.
set_up() {
    need_landlock
    unset CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH PYTHONPATH PYTHONUSERBASE
}

# noting FILE WORD COMMANDS: a script that notes each of its starts.
noting() {
    put_script "$1" "echo $2 >>'$NOTES/starts'; $3"
}

# starts STATUS WORDS [OPTION...]: verify makes exactly these starts, as in "3 sum, 1 valid".
starts() {
    : >"$NOTES/starts"
    expect "$1" dokubatch verify p "${@:3}"
    same "$(sort "$NOTES/starts" | uniq -c | xargs -n2 | paste -sd, | sed 's/,/, /g')" "$2"
}

counted() {
    set_up && healthy p "${1:-}"
    noting p/submissions/accepted/sum.sh sum "$SUM"
}

# --- What runs again ---

test_only_what_an_edit_touches_runs_again() {
    counted && noting p/input_validators/v.sh valid "$VALIDATE" && noting p/output_validator/c.sh check "$CHECK"
    expect 0 dokubatch verify p --stats first.json
    lacks "$ERR" reused
    same "$(json_value first.json starts_reused)" 0
    starts 0 '' --stats second.json
    local all
    all=$(json_value second.json starts_reused)
    holds "$ERR" "$all of $all starts were reused; --fresh runs them all."
    same "$(json_value second.json program_cpu_seconds)" 0.0
    noting p/submissions/accepted/other.sh other "$SUM"
    starts 0 '3 check, 3 other'
    mv p q && bsdtar -acf p.zip q && mv p.zip p # nor do paths and times count
    starts 0 ''
}

test_a_new_test_costs_only_its_own_starts() {
    counted && noting p/input_validators/v.sh valid "$VALIDATE"
    local digit
    for digit in 3 4 5 6 7; do put "p/data/secret/$digit.in" "$digit 0\n" && put "p/data/secret/$digit.ans" "$digit\n"; done
    expect 0 dokubatch verify p
    put p/data/secret/4.in '2 2 \n' && put p/data/secret/4.in '1 3\n'
    starts 0 '1 sum, 1 valid'
}

test_fresh_nightly_and_the_other_commands_run_everything() {
    counted
    starts 0 '3 sum' --no-cache
    starts 0 '3 sum' --fresh
    starts 0 ''
    starts 0 '3 sum' --fresh
    starts 0 '3 sum' --no-cache
    expect 0 dokubatch judge p && expect 0 dokubatch nightly state verify p && expect 0 dokubatch nightly state verify p
    same "$(wc -l <"$NOTES/starts")" 12
}

test_what_was_not_as_expected_runs_again() {
    counted && noting p/submissions/wrong_answer/w.sh wrong 'echo 0'
    noting p/submissions/accepted/sum.sh sum "${SUM/;/; [ \$a != 9 ] || [ -e $NOTES/mended ] || exit 1;}"
    starts 1 '3 sum, 3 wrong' -j1
    starts 1 '1 sum'
    touch "$NOTES/mended"
    starts 0 '1 sum'
    rm "$NOTES/mended"
    starts 1 '3 sum, 3 wrong' --fresh -j1 # which also forgets that it has once passed
    starts 1 '1 sum'
    mv p/submissions/{wrong_answer,accepted}/w.sh
    starts 1 '1 sum, 1 wrong' -j1
}

test_the_time_limit_is_applied_anew() {
    counted 'time_limit: 0.2, time_resolution: 0.1' && noting p/submissions/time_limit_exceeded/t.sh slow 'while :; do :; done'
    starts 0 '1 slow, 3 sum' -j1
    starts 0 '' -j4
    starts 0 '' -j4 --time-limit 0.1
    starts 0 '1 slow' -j1 --time-limit 0.3 # it was stopped before the new margin
    mv p/submissions/{time_limit_exceeded,wrong_answer}
    starts 1 '1 slow' -j1
    rm -r p/submissions/wrong_answer && noting p/submissions/rejected/r.sh rejected 'while :; do :; done'
    starts 0 '1 rejected' -j1
    starts 0 '' -j4 --time-limit 0.15 --html page.html
    holds page.html 'used over 0.15 s of CPU time'
}

test_a_result_near_the_limit_runs_again() {
    counted 'time_limit: 0.5, time_resolution: 0.1' && rm p/data/secret/2.*
    # It may sleep for twice the limit and a second more.
    noting p/submissions/accepted/sum.sh sum "${SUM/;/; [ \$a != 1 ] || sleep 1.6;}"
    starts 0 '2 sum'
    starts 0 '1 sum' --time-limit 1
    starts 0 '' --time-limit 1
    starts 0 '1 sum'
}

test_a_failure_runs_again_for_what_is_not_kept_of_it() {
    counted && noting p/submissions/run_time_error/r.sh crash "${SUM/;/; [ \$a != 9 ] || ! echo hush \$a \$b >\&2 || exit 1;}"
    starts 0 '3 crash, 3 sum' -j1
    starts 0 ''
    starts 0 '1 crash' --html page.html
    holds page.html 'hush 9 8'
    starts 0 '1 crash' -j1 --keep saved
    same "$(cat saved/*.err)" 'hush 9 8'
    same "$(grep -rlaE 'hush|exit status|not two digits' "$XDG_CACHE_HOME")" ''
}

test_no_result_is_kept_of_a_program_whose_build_is_not() {
    counted && rm p/input_validators/v.sh
    noting p/output_validator/run check "$CHECK" && sed -i '1i #!/bin/bash' p/output_validator/run && chmod +x p/output_validator/run
    expect 1 dokubatch verify p && expect 1 dokubatch verify p
    lacks "$ERR" reused
    counted && starts 0 '3 sum'
    PYTHONPATH=/lib starts 0 '3 sum'
    PYTHONPATH=/lib starts 0 '3 sum'
    put own.json '{"shell": {"extensions": [".sh"], "run": ["bash", "{source}"]}}'
    starts 0 '3 sum' --languages own.json
    starts 0 '3 sum' --languages own.json
}

test_no_result_is_kept_of_a_program_that_names_a_file_of_the_user() {
    counted
    local text
    for text in "'$PWD/my lib (1),2/k'" "../../..$PWD" '. ~/k' '$HOME' 'Path.home()' "--file=$PWD/k" '"/tmp"'; do
        noting p/submissions/accepted/sum.sh sum "$SUM # $text"
        starts 0 '3 sum' && starts 0 '3 sum'
    done
    noting p/submissions/accepted/sum.sh sum "$SUM # /usr/bin/env (a)/tmp; a/tmp/2 //tmp is /* /. / https://x.org/home/"
    starts 0 '3 sum' && starts 0 ''
    noting p/input_validators/v.sh valid "$VALIDATE"
    put p/data/secret/1.yaml "args: [$PWD/k]\ninput_validator_args: [$PWD/k]\n" && expect 0 dokubatch verify p
    : >"$NOTES/starts" && expect 0 dokubatch verify p
    same "$(sort -u "$NOTES/starts" | xargs) $(grep -c sum "$NOTES/starts")" 'sum valid 1'
}

test_a_command_on_the_path_counts() {
    counted && put bin/zero '#!/bin/sh\necho 0\n' && chmod +x bin/zero && PATH=$PATH:$PWD/bin
    noting p/submissions/accepted/sum.sh sum "${SUM/+/+ \$(zero) +}"
    starts 0 '3 sum' && starts 0 ''
    sed -i s/0/1/ bin/zero
    expect 1 dokubatch verify p
}

test_a_solution_that_only_crashes_is_not_timed_on_every_test() {
    counted 'memory: 512' && noting p/submissions/accepted/crash.sh crash 'exit 1'
    local digit
    for digit in 3 4 5 6 7; do put "p/data/secret/$digit.in" "$digit 0\n" && put "p/data/secret/$digit.ans" "$digit\n"; done
    starts 1 '6 crash, 8 sum' -j1
    noting p/submissions/accepted/crash.sh crash "${SUM/;/; [ \$a = 1 ] || exit 1;}" # it has a time to tell
    starts 1 '9 crash' -j1
}

test_a_test_that_changes_during_the_run_leaves_nothing_kept() {
    counted && put p/data/secret/2.ans '18\n'
    noting p/submissions/accepted/sum.sh sum "${SUM/;/; [ \$a != 9 ] || [ ! -e $NOTES/edit ] || echo 17 >$NOTES/2.ans;}"
    mv p/data/secret/2.ans "$NOTES" && ln -s "$NOTES/2.ans" p/data/secret && touch "$NOTES/edit"
    starts 0 '3 sum' --no-sandbox
    rm "$NOTES/edit" && put "$NOTES/2.ans" '18\n'
    starts 1 '3 sum' --no-sandbox
}

# --- The folder ---

test_a_damaged_result_costs_at_most_its_starts() {
    counted && rm p/input_validators/v.sh && starts 1 '3 sum'
    local file size offset
    file=$(echo "$XDG_CACHE_HOME"/dokubatch/*.result)
    size=$(wc -c <"$file")
    without_measured_cells <"$OUT" >right && cp "$file" whole
    for ((offset = 0; offset < size / 3; offset += 7)); do
        cp whole "$file" && flip "$file" "$offset"
        expect 1 dokubatch verify p
        same "$(without_measured_cells <"$OUT")" "$(cat right)"
        lacks "$ERR" '3 of 3'
    done
    starts 1 ''
    truncate -s -1 "$file" && starts 1 '1 sum'
    rm "$file" && mkfifo "$file" && starts 1 '3 sum'
    starts 1 ''
}

test_results_last_for_a_day() {
    counted && starts 0 '3 sum'
    touch -d '25 hours ago' "$XDG_CACHE_HOME"/dokubatch/*.result
    noting p/submissions/accepted/sum.sh new "$SUM"
    starts 0 '3 new'
    same "$(find "$XDG_CACHE_HOME" -type f | wc -l)" 1
}

# A full disk is in tests/system/failures.sh.
test_runs_at_the_same_time_cost_only_starts() {
    counted
    local i pids=()
    for i in 1 2 3 4; do
        dokubatch verify -q p -o "$i.csv" &
        pids+=($!)
    done
    for i in "${pids[@]}"; do wait "$i"; done
    starts 0 ''
    same "$(find "$XDG_CACHE_HOME" -type f | wc -l)" 2
}

# --- Polygon's generators ---

generated() {
    set_up && rm -rf p
    local digit tests=''
    for digit in 1 2 3 4 5 6; do tests+="<test method=\"generated\" cmd=\"gen $digit\"/>"; done
    put p/problem.tex Add. && put_script p/v.sh "${VALIDATE/exit 42/exit 0}" && put_script p/check.sh 'cmp -s "$2" "$3"'
    noting p/gen.sh gen 'echo "$1 1"' && noting p/many.sh many 'echo "$1 7" >7; echo "$1 8" >8; echo "$1 9" >9'
    noting p/sum.sh sum "$SUM" && put_script p/other.sh "[ ! -e in.txt ] || exit; $SUM"
    cat >p/problem.xml <<XML
<problem revision="1" short-name="sum"><names><name language="english" value="Sum"/></names>
<statements><statement language="english" path="problem.tex" type="application/x-tex"/></statements>
<judging input-file="" output-file=""><testset name="tests"><time-limit>5000</time-limit><test-count>9</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern><tests>
${tests/cmd/sample=\"true\" cmd}$(printf '<test method="generated" cmd="many 5" from-file="%s"/>' 7 8 9)
</tests></testset></judging>
<files><executables><executable><source path="gen.sh"/></executable><executable><source path="many.sh"/></executable></executables></files>
<assets><checker type="testlib"><source path="check.sh"/></checker><validators><validator><source path="v.sh"/></validator></validators>
<solutions><solution tag="main"><source path="sum.sh"/></solution><solution tag="accepted"><source path="other.sh"/></solution></solutions></assets></problem>
XML
}

test_a_generated_test_is_made_only_for_a_start_that_needs_it() {
    generated
    starts 0 '6 gen, 1 many, 18 sum' --digest
    without_measured_cells <"$OUT" | cut -d, -f1-5,7 >first
    starts 0 '3 gen, 1 many, 6 sum' # junk is made of the first three and the last three
    starts 0 '6 gen, 1 many, 9 sum' --digest
    same "$(cut -d, -f1-5,7 <"$OUT")" "$(cat first)"
    echo '# edited' >>p/other.sh
    starts 0 '6 gen, 1 many, 9 sum'
}

test_a_generator_that_makes_another_test_each_time_misleads_no_later_run() {
    generated && echo 1 >"$NOTES/b"
    noting p/gen.sh gen "echo \"\$1 \$(cat $NOTES/b)\""
    starts 0 '6 gen, 1 many, 18 sum'
    echo 2 >"$NOTES/b" && put_script p/other.sh 'read -r a b; [ $b != 1 ] || b=0; echo $((a + b))'
    expect 0 dokubatch verify p
    echo 1 >"$NOTES/b"
    expect 1 dokubatch verify p
}

# starts_again COUNT: the second run of a faulty package says that it has made so many starts.
starts_again() {
    expect 1 dokubatch verify p
    expect 1 dokubatch verify p --stats stats.json
    local reused
    reused=$(json_value stats.json starts_reused)
    holds "$ERR" "$reused of $((reused + $1)) starts were reused"
}

test_what_cannot_start_is_not_counted_as_a_start() {
    counted && put p/output_validator/c.c 'no program'
    starts_again 0
    generated && put p/gen.c 'no program' && sed -i s/gen.sh/gen.c/ p/problem.xml
    starts_again 6 # the inputs and answers of the other three tests, for junk
}

test_junk_through_an_interactor_runs_again_for_another_checker() {
    generated && put_script p/i.sh 'cat "$1"; read -r found; echo "$found" >"$2"'
    sed -i 's|<validators>|<interactor><source path="i.sh"/></interactor>&|' p/problem.xml
    finds 0 ''
    put_script p/check.sh true
    finds 0 checker,{i,check}.sh,warning
}

# --- Any edit ---

report() {
    local status=0
    dokubatch verify p --scores scores.csv "$@" 2>"$ERR" | without_measured_cells || status=$?
    cat scores.csv
    echo "exit $status"
}

# survives_edits PACKAGE: each line of the input is an edit that changes the report. They are made in a seeded
# order, some on top of the last, and the report must then be that of --fresh.
survives_edits() {
    local edits edit next last='' original found
    mapfile -t edits
    RANDOM=${SEED:-31}
    "$1" && original=$(report) && cp -r p original
    same "$(report)" "$original" && holds "$ERR" 'starts were reused'
    while ((${#edits[@]} > 0)); do
        next=$((RANDOM % ${#edits[@]})) && edit=${edits[next]} && edits=("${edits[@]:0:next}" "${edits[@]:next+1}")
        rm -r p && cp -r original p && put outside/limit 9
        for edit in "$edit" "$( ((RANDOM % 4)) || echo "$last")"; do
            [[ -n $edit ]] || continue
            echo "after: $edit"
            (cd p && eval "$edit") && find p -exec touch -h -d 2020-01-01 {} +
            found=$(report)
            same "$found" "$(XDG_CACHE_HOME=$PWD/other report --fresh)"
            [[ $found != "$original" ]] || fail 'the edit changes nothing'
        done
        last=${edit:-$last}
    done
}

with_every_key() {
    set_up && healthy p 'time_limit: 5, memory: 100, output: 2, validation_output: 2' && put outside/limit 9
    echo 'constants: {zero: 0}' >>p/problem.yaml
    put_script p/input_validators/v.sh "[ \"\$1\" != no ] && [ ! -s no ] || exit 43; $VALIDATE"
    put_script p/input_validators/w.sh "[ \$(cat $PWD/outside/limit) = 9 ] && exit 42"
    put_script p/answer_validators/a.sh '[ "$2" != no ] && grep -qx "[0-9]*" && exit 42; exit 43'
    put_script p/output_validator/c.sh 'case $4 in no) exit 43 ;; loud) head -c 1500000 /dev/zero ;; esac
[ "$(tr -d "\0")" = "$(cat "$2")" ] && exit 42; echo "not the sum" >"$3/judgemessage.txt"; exit 43'
    put_script p/submissions/accepted/sum.sh '[ "$1" != big ] || { head -c 1500000 /dev/zero; x=$(seq 2000000); }
read -r a b; echo $((a + b + {{zero}} + $(cat more 2>/dev/null) + $(cat included) + ${1:-0}))'
    put_script p/submissions/wrong_answer/w.sh 'echo 0'
    put p/submissions/submissions.yaml 'wrong_answer/w.sh: {message: not the sum}\n'
    put p/include/default/included 0 && put p/data/secret/1.files/more 0 && put p/data/secret/1.files/no ''
    put p/data/secret/2.yaml 'args: [big]\noutput_validator_args: [loud]\n'
    put p/data/invalid_input/i.in 'x\n' && output_test valid_output '2\n' && output_test invalid_output '3\n'
    put p/data/valid_output/t.in '0 2\n'
}

test_no_edit_of_a_file_is_missed() {
    survives_edits with_every_key <<'EDITS'
put data/secret/1.in '1 3\n'
put data/secret/1.in '1 x\n'
put data/secret/1.ans '4\n'
put data/secret/1.files/more 1
put data/secret/1.files/no 1
mv data/secret/1.files/more data/secret/1.files/included && put data/secret/1.files/included 1
put data/invalid_input/i.in '1 1\n'
put data/valid_output/t.out '3\n'
put data/invalid_output/t.out '2\n'
put data/invalid_output/t.ans '3\n'
put include/default/included 1
put ../outside/limit 8
sed -i 's/a + b/a - b/' submissions/accepted/sum.sh
sed -i 's/exit 42/exit 43/' input_validators/v.sh
sed -i 's/exit 42/exit 43/' answer_validators/a.sh
sed -i 's/not the sum/not the SUM/' output_validator/c.sh
rm -rf output_validator
cp submissions/wrong_answer/w.sh submissions/accepted
EDITS
}

test_no_edit_of_a_key_is_missed() {
    survives_edits with_every_key <<'EDITS'
sed -i 's/zero: 0/zero: 1/' problem.yaml
sed -i 's/memory: 100/memory: 10/' problem.yaml
sed -i 's/ output: 2/ output: 1/' problem.yaml
sed -i 's/validation_output: 2/validation_output: 1/' problem.yaml
sed -i 's/time_limit: 5/time_limit: 0.001/' problem.yaml && rm -f submissions/wrong_answer/w.sh data/s*/[s1].*[ns]
put data/secret/1.yaml 'args: ["1"]\n'
put data/secret/1.yaml 'output_validator_args: [no]\n'
put data/secret/test_group.yaml 'input_validator_args: [no]\n'
put data/secret/test_group.yaml 'answer_validator_args: [no]\n'
put submissions/submissions.yaml 'wrong_answer/w.sh: {message: another}\n'
put submissions/submissions.yaml 'wrong_answer/w.sh: {permitted: [AC]}\n'
echo 'type: interactive' >>problem.yaml && put_script output_validator/c.sh 'exit 42'
EDITS
}

with_scores() {
    set_up && healthy_legacy p
    put p/problem.yaml 'name: Sum\ntype: scoring\nvalidation: custom interactive score\n'
    put p/data/testdata.yaml 'grading: custom\non_reject: continue\n'
    put_script p/output_validators/i.sh 'cat "$1"; read -r found; [ "$found" = "$(cat "$2")" ] || exit 43
echo "${4:-2}" >"$3/score.txt"; exit 42'
    put_script p/graders/g.sh 'sum=${1:-0}; while read -r _ points; do sum=$((sum + points)); done; echo "AC $sum"'
    put_script p/submissions/partially_accepted/part.sh 'read -r a b; echo 3'
}

test_no_edit_of_an_interactor_or_a_grader_is_missed() {
    survives_edits with_scores <<'EDITS'
sed -i 's/4:-2/4:-3/' output_validators/i.sh
sed -i 's/1:-0/1:-1/' graders/g.sh
echo 'grader_flags: "5"' >data/secret/testdata.yaml
echo 'output_validator_flags: "7"' >data/sample/testdata.yaml
put data/secret/2.ans '18\n'
sed -i 's/echo 3/echo 4; : 3/' submissions/partially_accepted/part.sh && put data/secret/1.ans '4\n'
put problem.yaml 'name: Sum\nvalidation: custom interactive\n'
EDITS
}

# The solution is compiled, and reads a file from elsewhere.
with_passes() {
    set_up && healthy p 'time_limit: 5, validation_passes: 3' && echo 'type: [pass-fail, multi-pass]' >>p/problem.yaml
    put outside/limit 9 && put p/data/secret/1.files/no ''
    put_script p/input_validators/v.sh "[ ! -s no ] || exit 43; $VALIDATE"
    put_script p/output_validator/c.sh 'echo >>"$3/seen"; [ "$(wc -l <"$3/seen")" = 3 ] || cp "$1" "$3/nextpass.in"
'"$CHECK"
    cat >p/submissions/accepted/other.c <<END
#include <stdio.h>
int main(void) {
    int a, b;
    return scanf("%d%d", &a, &b) != 2 || getc(fopen("$PWD/outside/limit", "r")) != '9' || printf("%d\n", a + b) < 0;
}
END
}

test_no_edit_of_a_problem_with_passes_is_missed() {
    survives_edits with_passes <<'EDITS'
sed -i 's/passes: 3/passes: 2/' problem.yaml
sed -i 's/pass-fail/scoring/' problem.yaml
sed -i 's/= 3 /= 4 /' output_validator/c.sh
sed -i 's/a + b/a - b/' submissions/accepted/other.c
put ../outside/limit 8
put data/secret/1.files/no 1
EDITS
}

test_no_edit_of_a_polygon_package_is_missed() {
    survives_edits generated <<'EDITS'
sed -i 's/\$1 1/$1 x/' gen.sh
sed -i 's/\$1 8/$1 7/' many.sh
sed -i 's/gen 5/gen 4/' problem.xml
sed -i 's/gen 5/gen 55/' problem.xml
sed -i 's/from-file="8"/from-file="7"/' problem.xml
sed -i 's/a + b/a - b/' sum.sh
sed -i 's/a + b/a + b + (a == 4)/' other.sh
sed -i 's/cmp/! cmp/' check.sh
sed -i 's/output-file=""/output-file="out.txt"/' problem.xml
sed -i 's/input-file=""/input-file="in.txt"/' problem.xml
put tests/05.a '0\n'
EDITS
}
