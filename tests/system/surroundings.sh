# shellcheck shell=bash
# As under cron: no environment, no terminal, a read-only folder, few descriptors, and not root.

confined() {
    local as_nobody=()
    ((EUID != 0)) || as_nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups)
    (cd readonly && ulimit -n 24 && exec setsid --wait "${as_nobody[@]}" env -i ./dokubatch "$@" -j 2)
}

test_every_command_works_when_confined() {
    mkdir readonly && mkdir -m 777 out && chmod 755 .. .
    cp "$BUILD/dokubatch" "$BUILD/tests/contestant" readonly/
    dokubatch gen -q -p meta-sudoku --cases 5 --files 200 -o readonly/t
    put_pair é.in é.ans
    LC_ALL=C.UTF-8 bsdtar -acf readonly/t/a.zip é.*
    chmod -R a+rX,a-w readonly

    expect 0 confined solve t -o ../out/a.csv.gz --stats ../out/stats.json
    expect 0 confined check t && holds "$OUT" t/a.zip/é.in,meta-sudoku,1,ok
    expect 0 confined validate t
    expect 0 confined pack t -o ../out/a.zip
    expect 0 confined gen -p ndoku --files 3 -o ../out/new
    expect 0 confined audit t --html ../out/a.html
    expect 0 confined run t -- ./contestant && holds "$ERR" '201 ok'
    expect 1 confined stress -p meta-sudoku -- ./contestant clash
    expect 0 confined diff ../out/a.csv.gz ../out/a.csv.gz
    expect 2 confined solve t -o here.csv && holds "$ERR" 'cannot write here.csv: Permission denied'

    chmod 0 readonly/t/001.in
    expect 1 confined solve t && holds "$ERR" 't/001.in: cannot open the file: Permission denied'
}

test_a_folder_that_decides_verdicts_never_passes_for_empty() {
    mkdir readonly && chmod 755 .. . && cp "$BUILD/dokubatch" readonly/
    put readonly/p/problem.yaml 'name: One\n' && put readonly/p/submissions/accepted/a.sh 'echo 1'
    put readonly/p/data/secret/1.in '1\n' && put readonly/p/data/secret/1.ans '1\n'
    chmod -R a+rX readonly
    local folder
    for folder in graders include include/default include/cpp static_validator output_validator{,s} \
        {input,input_format,answer}_validators submissions/wrong_answer data/sample; do
        (umask 022 && mkdir -p "readonly/p/$folder") && chmod 0 "readonly/p/$folder"
        expect 1 confined judge p && holds "$ERR" "p/$folder: cannot open the folder: Permission denied"
        rmdir "readonly/p/$folder"
    done
}

test_too_few_descriptors_are_our_failure_and_never_a_verdict() {
    put_pair t/1.in t/1.ans && tar -czf t/2.tgz t/1.*
    local limit status
    for ((limit = 4; limit < 24; limit++)); do
        for command in 'check t' 'run t -- contestant'; do
            status=0
            # shellcheck disable=SC2086 # a list of arguments
            (ulimit -n "$limit" && exec dokubatch $command) >"$OUT" 2>"$ERR" || status=$?
            ((status == 0)) || { ((status == 2)) && holds "$ERR" 'Too many open files'; } || fail "$limit: $(cat "$OUT" "$ERR")"
        done
    done
}

# strace answers in the kernel's place when we ask for its version of Landlock, which is each process's first such call.
test_each_older_landlock_still_guards_files_and_the_network() {
    local version
    intruder listen=0 >port &
    # shellcheck disable=SC2064 # the number is wanted now
    trap "kill $!" EXIT
    wait_until test -s port
    put p/problem.yaml 'name: Day\nlimits: {time_limit: 20}\n' && put mine 'kept\n'
    put p/data/secret/1.in 'hours\n' && put p/data/secret/1.ans '24\n'
    put p/submissions/accepted/own-folder.sh 'echo 24 >f && mv f g && cat g'
    put p/submissions/wrong_answer/connects.sh "intruder connect=$(<port)"
    put p/submissions/wrong_answer/reads.sh "intruder read=$PWD/p/data/secret/1.ans"
    put p/submissions/wrong_answer/cuts.c "#include <fcntl.h>\n#include <unistd.h>
        int main(void) { truncate(\"$PWD/mine\", 0); open(\"$PWD/mine\", O_RDONLY | O_TRUNC); }\n"
    for version in 1 2 3 4 5 6; do
        expect 0 strace -fo ../calls -e trace=landlock_create_ruleset -e "inject=landlock_create_ruleset:retval=$version:when=1" \
            dokubatch judge p --no-cache
        holds ../calls "= $version (INJECTED)"
        same "$(<mine)" kept
    done
}
