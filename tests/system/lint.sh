# shellcheck shell=bash

sources() {
    cd "$ROOT" || exit
    find src include tests scripts data docs -name "$1" | sort
}

test_clang_format() {
    { sources '*.[ch]' && sources '*.cc'; } | (cd "$ROOT" && xargs clang-format --dry-run --Werror)
}

tidy() {
    cd "$ROOT" || exit
    xargs -I {} clang-tidy --quiet {} "${@:2}" -- "$1" -Isrc -Iinclude -Itests -D_GNU_SOURCE -DHAVE_ISAL 2>/dev/null
}

# The analyser is slow, so the files are dealt out to eight tests, which run side by side.
tidy_share() {
    sources '*.c' | split --number="r/$1/8" | tidy -std=c11
}

test_clang_tidy_1() { tidy_share 1; }
test_clang_tidy_2() { tidy_share 2; }
test_clang_tidy_3() { tidy_share 3; }
test_clang_tidy_4() { tidy_share 4; }
test_clang_tidy_5() { tidy_share 5; }
test_clang_tidy_6() { tidy_share 6; }
test_clang_tidy_7() { tidy_share 7; }
test_clang_tidy_8() { tidy_share 8; }

# GoogleTest keeps what it is given to register, in a library that the analyser cannot see.
test_clang_tidy_on_cpp() {
    sources '*.cc' | tidy -std=c++17 --checks=-clang-analyzer-cplusplus.NewDeleteLeaks
}

test_shellcheck() {
    dokubatch --bash-completion >completion.bash
    shellcheck completion.bash
    { sources '*.sh' && echo .ci/run; } | (cd "$ROOT" && xargs shellcheck -x)
}

test_gcc_has_no_warning() {
    make -s -C "$ROOT" BUILD="$PWD/build" CC=gcc CFLAGS='-O2 -Werror -D_FORTIFY_SOURCE=2'
}

test_clang_has_no_warning() {
    make -s -C "$ROOT" BUILD="$PWD/build" CC=clang CFLAGS=-Werror
    build/dokubatch check -q "$SAMPLES" >/dev/null
}
