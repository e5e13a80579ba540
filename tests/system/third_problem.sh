# shellcheck shell=bash
# A new problem is one folder and one line. This adds one to a copy of the program, under ASan.

build_copy() {
    make -s -j"$(nproc)" -C copy CFLAGS='-O0 -fsanitize=address,undefined -fno-sanitize-recover=all' build/dokubatch
}

use_commands_that_read() {
    rm -rf packed.zip kept fewest nights
    expect 0 dokubatch solve --details t/a.in
    same "$(cells 3-)" squares,,n3,9,,,, squares,,n256,65536,,,, squares,,n1000000,1000000000000,,,,
    dokubatch solve -q t -o solved.csv
    expect 0 dokubatch solve --format files t
    expect 0 dokubatch validate t
    expect 0 dokubatch check t solved.csv
    expect 1 dokubatch check t/a.in --answers wrong.ans --failures
    same "$(cells 2,5-7)" 2,n256,65536,0
    expect 0 dokubatch check --protocol testlib t/a.in t/a.ans t/a.ans
    expect 0 dokubatch pack t --layout icpc -o packed.zip
    expect 2 dokubatch pack t --layout icpc --complete -o whole.zip
    holds "$ERR" squares
    expect 0 dokubatch run packed.zip -- solutions/right
    expect 1 dokubatch run t --keep kept --junit junit.xml -- solutions/narrow
    expect 1 dokubatch stress --from t/a.in -- solutions/narrow
    same "$(wc -l <"$OUT")" 1
    expect 1 dokubatch judge t --solutions solutions/right.c --solutions solutions/narrow.c --html judge.html --minimize fewest
    same "$(cells 1,5)" solutions/narrow.c,wrong-answer solutions/right.c,ok
    expect 0 dokubatch nightly nights check t --digest
    expect 0 dokubatch nightly nights check t --digest
    expect 0 dokubatch diff solved.csv solved.csv
    expect 0 dokubatch gen --help
    holds "$OUT" squares
    expect 0 dokubatch --man-page
    expect 0 dokubatch --bash-completion
}

use_the_generator() {
    expect 0 dokubatch gen -p squares --files 3 -o made
    expect 0 dokubatch gen -p squares --format csv -o made.csv
    expect 0 dokubatch gen -p squares --distinct --avoid made -o new.in
    expect 0 dokubatch check made made.csv
    same "$(cells 3 | xargs)" '50 50 50 50'
    expect 1 dokubatch stress -p squares -- solutions/narrow
    [[ $(<"$OUT") =~ ^n(65536|131072|262144|524288)$ ]] || fail "not shrunk to one bit: $(<"$OUT")"
    expect 1 dokubatch judge small.in --solutions solutions/narrow.c --strengthen stronger
    expect 1 dokubatch run stronger -- solutions/narrow
    expect 0 dokubatch audit small.in --strengthen extra --html weak.html
    holds weak.html 'Cases that are missing'
    expect 0 dokubatch audit small.in extra
    holds "$OUT" Strong
}

use_the_auditor() {
    expect 1 dokubatch audit t solved.csv "$SAMPLES" --leaks leaks.csv --json audit.json --html audit.html
    same "$(json_value audit.json 65536) $(json_value audit.json 1000000000000)" '2 2'
    holds leaks.csv solved.csv,2,t/a.in,2,same
    holds audit.html '65536&ndash;4294967295'
    holds audit.html '<code>n1000000</code>'
}

# refuses CAUSE ARGUMENT...
refuses() {
    expect 2 dokubatch "${@:2}"
    holds "$ERR" "squares has no $1"
}

test_every_command_takes_a_third_problem_also_without_generator_or_auditor() {
    export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
    mkdir -p copy/tests solutions
    cp -r "$ROOT"/{Makefile,src,include,scripts,data} copy
    cp "$ROOT/tests/tests.mk" copy/tests
    cp -r "$ROOT/tests/third_problem" copy/src/bulk/problems/squares
    sed -i 's/^#define EACH_PROBLEM(X) /&X(squares) /' copy/src/bulk/problems/registry.c
    PATH=$PWD/copy/build:$PATH

    put t/a.in 'n3\nn256\nn1000000\n'
    put t/a.ans '9\n65536\n1000000000000\n'
    put wrong.ans '9\n0\n1000000000000\n'
    put small.in 'n3\n'
    local solution='#include <stdio.h>\nint main(void) { for (TYPE n; scanf(" n%F", &n) == 1;) printf("%F\\n", n * n); }\n'
    put solutions/right.c "$solution"
    put solutions/narrow.c "$solution"
    sed -i 's/TYPE/long long/; s/%F/%lld/g' solutions/right.c
    sed -i 's/TYPE/unsigned/; s/%F/%u/g' solutions/narrow.c
    make -s solutions/right solutions/narrow

    build_copy
    use_commands_that_read
    use_the_generator
    use_the_auditor

    sed -i 's/\.generator = &/.generator = 1 ? NULL : \&/' copy/src/bulk/problems/squares/squares.c
    build_copy
    use_the_auditor
    refuses generator audit t --strengthen more

    sed -i 's/\.auditor = &/.auditor = 1 ? NULL : \&/' copy/src/bulk/problems/squares/squares.c
    build_copy
    use_commands_that_read
    refuses generator gen -p squares
    refuses generator stress -p squares -- solutions/right
    refuses generator judge t --solutions solutions/right.c --strengthen more
    refuses auditor audit t
    expect 0 dokubatch audit "$SAMPLES"
}
