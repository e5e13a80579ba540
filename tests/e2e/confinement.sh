# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# The programs that come with the data. Each thing that must be stopped is first shown to work with --no-sandbox.

readonly HINT='confinement may be the cause: see --no-sandbox'

# package_with SOLUTION: the answer to its one test is 24.
package_with() {
    need_landlock
    put p/problem.yaml 'name: Day\nlimits: {time_limit: 5}\n'
    put p/data/secret/1.in 'hours\n' && put p/data/secret/1.ans '24\n'
    put_script p/submissions/accepted/a.sh "$1"
}

# is_stopped ARGUMENT...: of judge.
is_stopped() {
    expect 0 dokubatch judge "$@" --no-sandbox
    expect 1 dokubatch judge "$@"
}

test_a_solution_changes_no_file_of_the_user() {
    local deed mine=$PWD/mine
    for deed in "echo x >>$mine/f" ": >$mine/f" "truncate -s 0 $mine/f" "rm $mine/f" "mv $mine/f ." "rmdir $mine/empty" \
        "touch $mine/new" "mkdir $mine/new" "ln -s f $mine/new" "ln $mine/f l && echo x >>l" "ln -s $mine/f l && echo x >>l"; do
        rm -rf mine && put mine/f 'kept\n' && mkdir mine/empty
        package_with "$deed && echo 24"
        expect 1 dokubatch judge p && holds "$OUT" "$HINT"
        same "$(echo mine/* && cat mine/f)" 'mine/empty mine/f' kept
        expect 0 dokubatch judge p --no-sandbox
    done
}

test_a_solution_has_its_own_folders_and_reads_the_rest() {
    put notes/day 24
    package_with "mkdir a b && cat $PWD/notes/day >a/f && mv a/f b && cp b/f \"\$TMPDIR/g\" && cp g $NOTES && cat $NOTES/g"
    expect 0 dokubatch judge p
}

test_every_program_of_a_package_is_confined() {
    package_with 'echo 24'
    put p/problem.yaml 'name: Day\nvalidation: custom\n'
    put_script p/input_validators/v.sh "touch $PWD/left-validator; grep -qx hours || exit 43; exit 42"
    put_script p/output_validators/c/build "#!/bin/sh"$'\n'"touch $PWD/left-build; true"
    put_script p/output_validators/c/run "#!/bin/sh"$'\n'"touch $PWD/left-checker; grep -qx 24 || exit 43; exit 42"
    chmod +x p/output_validators/c/*
    put p/problem_statement/problem.pdf ''
    expect 0 dokubatch verify p
    expect 0 dokubatch judge p
    expect 0 dokubatch run p -- echo 24
    expect 0 dokubatch stress p --rounds 3 -- echo 24
    same "$(echo left-*)" 'left-*'
    expect 0 dokubatch verify p --no-sandbox
    same "$(echo left-*)" 'left-build left-checker left-validator'
}

test_a_solution_reads_no_answer_wherever_that_lies() {
    package_with "cat $PWD/p/data/secret/1.ans"
    is_stopped p && holds "$OUT" "$HINT"
    mkdir elsewhere && mv p/data/secret/1.ans elsewhere/day && ln -s ../../../elsewhere/day p/data/secret/1.ans
    package_with "cat $PWD/elsewhere/day"
    is_stopped p
    package_with "bsdtar -xOf $PWD/p.zip data/secret/1.ans"
    bsdtar -acLf p.zip -C p data problem.yaml submissions
    is_stopped p.zip

    put t/1.in 'hours\n' && put t/1.ans '24\n'
    put s/reads.c "#include <stdlib.h>\nint main(void) { return system(\"cat $PWD/t/1.ans\") != 0; }\n"
    put s/includes.c "#include <stdio.h>\nint main(void) { printf(\"%d\",\n#include \"$PWD/t/1.ans\"\n); }\n"
    local path
    for path in t t/1.in; do
        is_stopped "$path" -p external --solutions s
        same "$(cells 5 | xargs)" 'compile-error runtime-error'
    done
}

test_a_solution_reads_nothing_of_the_interactor() {
    local source
    mkdir tmp
    for source in "$PWD/tmp/*/*/feedback/note" "$PWD/tmp/*/*/answer" "$PWD/p/data/secret/1.ans"; do
        package_with "read -r go; cat $source"
        put p/problem.yaml 'validation: custom interactive\nlimits: {time_limit: 5}\n'
        put_script p/output_validators/i.sh 'cp "$2" "$3/note"; echo go; read -r found; [ "$found" = 24 ] && exit 42; exit 43'
        TMPDIR=$PWD/tmp is_stopped p
    done
}

test_a_program_gets_only_the_variables_that_it_needs() {
    package_with "env | cut -d= -f1 | grep -vxE '_|PWD|OLDPWD|SHLVL' | sort | xargs >$NOTES/seen; echo 24"
    expect 0 env -i PATH="$PATH" HOME="$PWD/home" LANG=C CPATH=/usr/include CPATH_TOKEN=1 LC_TOKEN=1 PYTHON_TOKEN=1 dokubatch judge p
    same "$(<"$NOTES/seen")" 'CPATH HOME LANG PATH TMPDIR'
    package_with 'grep -qsa DAY_TOKEN= /proc/$PPID/environ && echo 24'
    DAY_TOKEN=1 is_stopped p
    package_with 'cat <&7'
    put day 24
    is_stopped p 7<day
}

test_a_program_reaches_no_listener() {
    package_with ''
    intruder listen=0 >port &
    # shellcheck disable=SC2064 # the number is wanted now
    trap "kill $!" EXIT
    wait_until test -s port
    package_with "intruder connect=$(<port)"
    is_stopped p
    is_stopped p --reference p/submissions/accepted/a.sh --strengthen new --rounds 1 --append
    package_with "echo >/dev/udp/127.0.0.1/$(<port) && echo 24"
    is_stopped p && holds "$OUT" "$HINT"
    expect 0 dokubatch run p -- intruder "connect=$(<port)"
}

test_a_program_that_the_user_names_is_not_confined() {
    package_with 'echo 24'
    put_script checker.sh "echo \$DAY_TOKEN >$PWD/by-checker; exit 42"
    put own.c "#include <stdlib.h>\nint main(void) { return system(\"echo \$DAY_TOKEN >$PWD/by-own; cat $PWD/p/data/secret/1.ans\"); }\n"
    export DAY_TOKEN=seen
    expect 0 dokubatch run p -- own.c
    expect 0 dokubatch judge p --checker checker.sh --protocol icpc
    same "$(cat by-own by-checker)" seen seen
    expect 1 dokubatch judge p --solutions own.c
}

test_only_a_failure_that_a_refusal_may_explain_gets_the_hint() {
    package_with 'exit 1'
    put p/submissions/accepted/silent.c '#include <stdio.h>\nint main(void) { return !tmpfile() || puts("24") < 0; }\n'
    put p/submissions/accepted/variable.c '#include <stdlib.h>\nint main(void) { return !getenv("DAY"); }\n'
    expect 1 dokubatch judge p
    same "$(cells 8)" 'exit status 1' "exit status 1 ($HINT)"{,}
}

test_with_nothing_to_confine_by_no_program_of_the_data_runs() {
    package_with "touch $NOTES/started; echo 24"
    local command
    for command in judge verify; do
        expect 2 old_kernel both dokubatch "$command" p && holds "$ERR" --no-sandbox
    done
    [[ ! -e $NOTES/started ]]
    expect 0 old_kernel both dokubatch run p -- echo 24
    expect 0 old_kernel both dokubatch judge p --no-sandbox
    expect 2 dokubatch judge p --sandbox --no-sandbox
}
