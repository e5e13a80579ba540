# shellcheck shell=bash
# The programs that we give to judges: checkers, validators, and the solutions in a package.

PROGRAMS=(testlib-checker icpc-checker cms-checker testlib-validator icpc-validator)

# print_source PROBLEM PROGRAM
print_source() {
    local command=validate
    [[ $2 == *-validator ]] || command=check
    dokubatch "$command" --protocol "${2%-*}" -p "$1" --source -o "$2.c"
}

test_each_source_compiles_without_a_warning_as_c_and_as_cpp() {
    local problem program flags=(-O2 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)
    for problem in ndoku meta-sudoku; do
        for program in "${PROGRAMS[@]}"; do
            print_source "$problem" "$program"
            gcc "${flags[@]}" -std=c99 -static -Wl,--fatal-warnings "$program.c"
            g++ "${flags[@]}" -std=c++11 -static -Wl,--fatal-warnings -x c++ "$program.c"
            clang "${flags[@]}" -std=c17 -fsyntax-only "$program.c"
            clang++ "${flags[@]}" -std=c++20 -fsyntax-only -x c++ "$program.c"
        done
    done
}

compare_under_asan() {
    local program
    for program in "${PROGRAMS[@]}"; do
        print_source "$1" "$program"
        gcc -g -fsanitize=address,undefined -fno-sanitize-recover=all -o "$program" "$program.c"
    done
    ASAN_OPTIONS=exitcode=99:detect_leaks=0 UBSAN_OPTIONS=exitcode=99 \
        setarch -R python3 "$ROOT/tests/system/compare_judge_programs.py" "$1" "${ROUNDS:-600}"
}

test_the_ndoku_programs_agree_with_dokubatch() { compare_under_asan ndoku; }
test_the_meta_sudoku_programs_agree_with_dokubatch() { compare_under_asan meta-sudoku; }

test_judge_finds_every_verdict_of_a_complete_package_as_expected() {
    local problem
    for problem in ndoku:icpc meta-sudoku:icpc-2025; do
        expect 0 dokubatch gen -p "${problem%:*}" --profile contest --layout "${problem#*:}" --complete -o p.zip
        lacks "$ERR" warning
        expect 0 dokubatch audit --strict p.zip
        expect 0 dokubatch judge p.zip
        same "$(cells 1 | sort -u | wc -l)" 5
    done
}

test_every_complete_package_of_the_contest_profile_is_ready() {
    local problem layout
    mkdir c
    for problem in ndoku meta-sudoku; do
        for layout in icpc icpc-2025; do
            dokubatch gen -q -p "$problem" --profile contest --layout "$layout" --complete -o "c/$problem-$layout.zip"
        done
    done
    expect 0 dokubatch verify c --strict
    same "$(cells 4 | uniq)" ok
    same "$(grep -c ,strength, "$OUT") $(grep -c ,solution, "$OUT")" '4 20'
}

# Builds every solution of a problem as bin/FOLDER/FILE.
build_solutions() {
    local source program
    for source in "$ROOT/data/problems/$1"/submissions/*/*; do
        program=bin/${source#*/submissions/}
        if [[ $source == *.py ]]; then
            install -D "$source" "$program"
        else
            mkdir -p "${program%/*}"
            g++ -O2 -std=c++11 -Wall -Wextra -Wconversion -Werror -o "$program" "$source"
        fi
    done
}

# Each further argument is an input. Between them, they must keep and leave out each wrong solution.
check_solutions() {
    local input program status
    build_solutions "$1"
    for input in "${@:2}"; do
        put weak.in "$input"
        for program in bin/accepted/*; do
            expect 0 dokubatch run weak.in -- "$program"
        done
        rm -rf package
        dokubatch pack -q weak.in --layout icpc --complete -o package 2>/dev/null
        for program in bin/wrong_answer/*; do
            status=1
            [[ -f package/submissions/${program#bin/} ]] || status=0
            expect "$status" dokubatch run weak.in -- "$program"
            echo "$program $status" >>seen
        done
    done
    same "$(sort -u seen | wc -l)" $((2 * $(find bin/wrong_answer -type f | wc -l)))
}

test_a_package_has_the_wrong_ndoku_solutions_that_its_tests_reject() {
    check_solutions ndoku "$BOX" '3 123 456 789' '3 012 345 678' '3 0AB CDE 123' '2 AB CD' '4 0123 4567 89AB CDEF'
}

test_a_package_has_the_wrong_meta_sudoku_solutions_that_its_tests_reject() {
    check_solutions meta-sudoku "$ONE" '1 0 1234341221434321' '1 1 11..............' \
        '1 1 1....1..........' '1 16 ................' '1 0 11..............'
}

test_a_failure_leaves_no_part_of_a_package_or_a_source() {
    # shellcheck source=tests/system/failures.sh
    source "$ROOT/tests/system/failures.sh"
    put 't/group/my test.in' "$BOX"
    survives pack t -j 1 --layout icpc-2025 --complete -o out/package.tar
    survives check --protocol icpc -p ndoku --source -o out/result
}
