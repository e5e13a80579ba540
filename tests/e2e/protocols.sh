# shellcheck shell=bash
# Each protocol is tried on dokubatch itself, and on the one-file program that it prints.

make_files() {
    put 'the input' "$BOX" && put answer "$BOX_ANSWER"
    put right 'Z13F\r\n3F1Z\r\n1ZF3\r\nF3Z1' && put wrong 'Z13F 3FZ1 13ZF FZ13' && put malformed '<Z13F'
}

# try_both FUNCTION COMMAND PROTOCOL PROBLEM: calls FUNCTION with each of the two as its arguments.
try_both() {
    local built_in=(dokubatch "$2" --protocol "$3" -p "$4")
    make_files
    "${built_in[@]}" --source >program.c
    "${CC:-cc}" -Wall -Wextra -Werror -o program program.c
    "$1" "${built_in[@]}"
    "$1" ./program
}

try_testlib_checker() {
    expect 0 "$@" --testset tests 'the input' right --group '' answer && same "$(<"$ERR")" 'ok 1 case right'
    expect 1 "$@" 'the input' wrong answer && holds "$ERR" "wrong answer case 1: column 3 has 'Z' twice"
    expect 2 "$@" 'the input' malformed answer report -appes && holds "$ERR" 'wrong output format'
    holds report '<result outcome = "presentation-error">case 1: row 1: expected 4 symbols, found &#39;&'
    lacks report '<Z13F'
    expect 2 "$@" 'the input' missing answer
    expect 0 "$@" 'the input' right answer report && same "$(<report)" '1 case right'
    expect 3 "$@" 'the input' right wrong && holds "$ERR" "FAIL the jury's answer is wrong"
    expect 3 "$@" malformed right answer
    expect 3 "$@" 'the input' right
    expect 3 "$@" 'the input' right answer --nonsense
    expect 3 "$@" 'the input' right answer answer
    expect 3 "$@" 'the input' right answer /dev/full
    gzip <right >zipped
    expect 2 "$@" 'the input' zipped answer
    # A bind mount or a read-only folder needs the report written in place. A hard link shows that it is.
    ln -f report other-name
    expect 1 "$@" 'the input' wrong answer report && holds other-name 'column 3'
}
test_testlib_checker() { try_both try_testlib_checker check testlib ndoku; }

try_icpc_checker() {
    mkdir -p feedback
    expect 42 "$@" 'the input' answer feedback/ case_sensitive space_change_sensitive <right
    expect 42 "$@" 'the input' answer feedback --max_n 5 -5 --help --source -p 7 -o answer -- '' <right
    expect 43 "$@" 'the input' answer feedback <wrong && holds feedback/judgemessage.txt 'column 3'
    expect 43 "$@" 'the input' answer feedback </dev/zero
    expect 2 "$@" 'the input' wrong feedback <right
    expect 2 "$@" 'the input' answer missing <right
    expect 2 "$@" 'the input' answer feedback </
}
test_icpc_checker() { try_both try_icpc_checker check icpc ndoku; }

try_cms_checker() {
    put input "$ONE" && put counts "$ONE_ANSWER" && put odd '7\xC2\xB2'
    expect 0 "$@" input counts counts batch && same "$(<"$OUT")" 1.0
    same "$(<"$ERR")" translate:success 'ADMIN_MESSAGE: 1 case right'
    expect 0 "$@" input counts odd && same "$(<"$OUT")" 0.0
    same "$(<"$ERR")" translate:wrong "ADMIN_MESSAGE: case 1: expected 24, found '7??'"
    expect 2 "$@" input odd counts && same "$(<"$OUT")" ''
}
test_cms_checker() { try_both try_cms_checker check cms meta-sudoku; }

try_testlib_validator() {
    put good "$ONE" && put bad "$ONE\n"
    expect 0 "$@" --testset tests --group '' <good
    expect 3 "$@" <bad && holds "$ERR" 'FAIL stdin:7:1: found '
}
test_testlib_validator() { try_both try_testlib_validator validate testlib meta-sudoku; }

try_icpc_validator() {
    put other "$ONE"
    expect 42 "$@" <'the input'
    expect 42 "$@" --max_n 5 -5 --help --source -p meta-sudoku <'the input'
    expect 43 "$@" <other
    expect 43 "$@" < <(gzip <'the input')
}
test_icpc_validator() { try_both try_icpc_validator validate icpc ndoku; }

test_our_own_options_may_stand_anywhere_among_icpc_flags() {
    make_files
    expect 42 dokubatch validate --protocol icpc <'the input'
    expect 43 dokubatch validate some_flag --protocol=icpc -5 -p meta-sudoku <'the input'
    expect 2 dokubatch validate --protocol icpc -p ndokv <'the input' && holds "$ERR" "did you mean 'ndoku'"
    expect 42 dokubatch check -j 1 'the input' -q answer . -5 --protocol icpc <right
    expect 2 dokubatch check --protocol icpc 'the input' answer . --problem=meta-sudoku <right
    expect 0 dokubatch check --protocol icpc --help && holds "$OUT" --source
    expect 2 dokubatch validate --protocol cms <'the input'
}

test_the_built_in_checker_and_the_source_as_cpp_take_a_bom_alike() {
    make_files
    put marked "\xEF\xBB\xBF$BOX_ANSWER"
    expect 0 dokubatch check --protocol testlib 'the input' marked answer
    dokubatch check --protocol testlib -p ndoku --source -o program.cpp
    "${CXX:-c++}" -Wall -Wextra -Werror -o program program.cpp
    expect 0 ./program 'the input' right answer
    expect 0 ./program 'the input' marked answer
}

test_source_says_what_it_needs() {
    expect 2 dokubatch check --protocol testlib --source && holds "$ERR" 'needs -p PROBLEM'
    expect 2 dokubatch validate -p ndoku --source && holds "$ERR" 'needs --protocol NAME'
    expect 2 dokubatch check --protocol cms -p ndoku --source tests && holds "$ERR" 'reads no paths'
}

test_a_report_never_replaces_a_file_that_is_checked() {
    make_files
    mkdir feedback
    cp right feedback/judgemessage.txt
    ln -s answer link
    local before report
    before=$(cksum 'the input' right answer feedback/*)
    for report in './the input' right link; do
        expect 3 dokubatch check --protocol testlib 'the input' right answer "$report"
        holds "$ERR" 'both an input and an output'
    done
    expect 2 dokubatch check --protocol icpc 'the input' answer feedback <feedback/judgemessage.txt
    same "$(cksum 'the input' right answer feedback/*)" "$before"
}

test_only_the_testlib_checker_passes_over_a_bom_in_the_output() {
    put_pair 1.in 1.ans && put bom '\xEF\xBB\xBF24\n'
    dokubatch check --protocol testlib -p meta-sudoku --source -o testlib.c
    "${CC:-cc}" -o testlib testlib.c
    expect 0 ./testlib 1.in bom 1.ans
    expect 0 ./testlib 1.in <(cat bom) 1.ans
    expect 3 ./testlib 1.in 1.ans bom
    local start
    for start in '\xEF' '\xEF\xBB' '\xEF  ' ' \xEF\xBB\xBF' '\xEF\xBB\xBF\xEF\xBB\xBF'; do
        put output "${start}24\n"
        expect 2 ./testlib 1.in output 1.ans
        expect 2 ./testlib 1.in <(cat output) 1.ans
    done
    dokubatch check --protocol icpc -p meta-sudoku --source -o icpc.c
    "${CC:-cc}" -o icpc icpc.c
    expect 43 ./icpc 1.in 1.ans . <bom
}
