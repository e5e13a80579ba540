#!/usr/bin/env bash
# Builds and runs one libFuzzer target, from seeds that it makes. It needs clang and `make` done.
#
# usage: tests/fuzz/run.sh TARGET [LIBFUZZER OPTION...], such as -max_total_time=600
# TARGET is the start of the name of a *_fuzzer.c here. CFLAGS replaces -O1 -g.
set -euo pipefail
cd "$(dirname "$0")/../.."
dokubatch=$PWD/build/dokubatch
out=$PWD/build/fuzzing
target=$1
case $target in
files) longest=12000 ;;
package) longest=2000 ;;
*) longest=600 ;;
esac

make -s -j"$(nproc)" BUILD="$out" CC=clang "$out/fuzz/$target" \
    CFLAGS="${CFLAGS:--O1 -g} -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"

seed_text() {
    "$dokubatch" gen -q -p meta-sudoku --profile random --cases 9 -o lf
    "$dokubatch" gen -q -p ndoku --cases 6 -o ndoku
    sed 's/$/\r/' lf >crlf
    sed -E '/^.{4}$/s/./& /g' lf >spaced
    sed '1d; /^.\{1,2\}$/s/.*//' lf >bare
    { echo '# a comment' && sed 's/$/\r/' ndoku ndoku; } >comment
    iconv -t UTF-16 crlf >utf16
    { printf '\xFE\xFF' && iconv -t UTF-16BE lf; } >utf16be
    printf '1\n0\n1234341221434321\n\xEF\xBB\xBF1\n16\n0000xxxx____****\n\x1A' >joined
}

seed_table() {
    "$dokubatch" gen -q -p meta-sudoku --cases 5 --format csv -o csv
    "$dokubatch" gen -q -p ndoku | "$dokubatch" solve -q -o report
    printf 'Title\n"id";"Puzzle";k\r\n"a\n""b";"12..\n....\n....\n....";1\r\n;3.1E+15;\r\n' >quoted
    printf '1200000000000000\t1234341221434321\n' >bare
    echo '{"puzzle": [[1,2,0,0],[0,0,0,null],[0,0,0,0],[0,"0",0,0]], "k": 1, "answer": 1.5}' >../row
    cat ../row ../row ../row ../row >jsonl
    local row='{"id": 12, "x": [{"y": NaN}, [1, 2]], "puzzle": "12..\n....|....|....", "k": 0, "answer": "a"}'
    printf '%s\r\n' "$row" "$row" "$row" "$row" >escapes
    printf '[%s,\n %s,\n %s,\n %s, %s]' "$row" "$row" "$row" "$row" "$row" >array
    printf '{"rows": %s}' "$(cat array)" >document
    sed 's/, "k"/,\n"k"/' escapes >objects
    { cat quoted && tail -n 6 quoted && tail -n 6 quoted && echo '# 5" wide'; } | tr ';' , >commas
}

seed_grids() {
    printf '12..|....|....|....' >marked
    printf '1 2 . .|. . . .\n0 0 0 0 . . . 4' >spaced
    printf '123|456|789' >box
    "$dokubatch" gen -q -p ndoku --cases 2 | "$dokubatch" solve -q --format judge | head -c 400 >rows
    seq 100 | sed 's/$/\r/' >counts
}

seed_answers() {
    printf '288\n0\n288\n' >counts
    echo '2 Z1 3F 3 123 456 789' | "$dokubatch" solve -q --format judge -o grids
    printf '1234341221434321\r\nZ13F|3FZ1|13FZ|FZ13\r\n' >lines
}

# An input, the jury's answer and an output, parted by @.
seed_programs() {
    local seed
    for seed in 1 2 3; do
        "$dokubatch" gen -q -p "$1" --profile random --cases 2 --seed "$seed" -o input
        "$dokubatch" solve -q --format judge input -o answer
        { cat input && printf @ && cat answer && printf @ && cat answer; } >"$seed"
    done
}
seed_meta_sudoku_programs() { seed_programs meta-sudoku; }
seed_ndoku_programs() { seed_programs ndoku; }

# A byte of flags, the answer, a NUL and the output.
seed_comparison() {
    printf '\x00Yes 12\n\x00yes\r\n12' >words
    printf '\x03a  b\n\x00a b\n' >strict
    printf '\x0C1.5 -2e3 inf\n\x001.75 -2000 inf\n' >numbers
}

seed_languages() {
    cp "$OLDPWD/data/languages.json" "$OLDPWD"/data/solutions/*/accepted/*.java .
    echo '{"c": {"extensions": [".c"], "run": ["{main}"]}}' >small
}

# Each file of a package is a |, its name, and its text.
seed_package() {
    printf '%s\n' '|problem.yaml' 'validation: custom interactive' 'type: scoring' 'validator_flags: a b' \
        'limits: &l {time_limit: 1.5, memory: 64}' 'grading: {<<: *l}' '|.timelimit' 2 '|domjudge-problem.ini' \
        "timelimit='2'" '|data/testdata.yaml' 'grader_flags: ignore_sample' 'grading: custom' \
        'input_validator_flags: {name: v, flags: x}' '|data/secret/g/1.in.gz' '|data/secret/2.ans' \
        '|input_validators/v.py' '|output_validators/v/run' '|submissions/x/a.c' '@EXPECTED_RESULTS@: CORRECT, TIMELIMIT' >legacy
    printf '%s\n' '|problem.yaml' 'problem_format_version: 2025-09' 'type: [multi-pass]' 'constants: {n: 1, k: {value: 2}}' \
        'limits: {time_multipliers: {ac_to_time_limit: 3}}' '|data/sample/1.in' '|data/sample/1.files/a' \
        '|data/sample/1.yaml' 'args: [{{n}}]' 'input_validator_args: {v: [a]}' '|data/invalid_output/1.in' \
        '|output_validator/v/v.c' '|submissions/accepted/a/b.py' '|submissions/submissions.yaml' 'accepted: {permitted: [AC, WA]}' \
        "'*/{a,b}':" '  language: c' '  secret/*-hard: {required: [TLE], message: a, use_for_time_limit: upper}' >newer
    printf '%s\n' '|problem.yaml' 'problem_format_version: 2025-09' 'type: scoring' '|data/sample/1.in' '|data/secret/a/1.in' \
        '|data/secret/a/test_group.yaml' 'max_score: 40' 'require_pass: sample' '|data/secret/b/c/1.in' \
        '|data/secret/b/test_group.yaml' 'max_score: 60' 'score_aggregation: min' 'require_pass: [secret/a]' \
        '|submissions/x/a.c' '|submissions/submissions.yaml' 'x: {score: [1, 2], secret/a: {score: 0}}' >scoring
    local patterns='<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>'
    printf '%s\n' '|problem.xml' '<problem><judging input-file="a" run-count="1"><testset name="tests"><time-limit>1</time-limit>' \
        "<test-count>2</test-count>$patterns<tests><test group='a' sample='true' points='1'/><test group='b'/></tests>" \
        '<groups><group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group></groups>' \
        '</testset></judging>' \
        '<files><resources><file path="a.h"/></resources></files><assets><checker><source path="a.c" type="c"/>' \
        "<testset>$patterns<tests><test verdict='ok'/></tests></testset></checker>" \
        '<solutions><solution tag="main"><source path="a.c"/></solution></solutions></assets></problem>' '|tests/01' '|a.h' >polygon
}

seed_files() {
    "$dokubatch" gen -q -p meta-sudoku --cases 3 -o gzip.gz
    "$dokubatch" gen -q -p ndoku --files 2 -o tests
    ln -s 01.in tests/03.in
    ln -s tests link
    ln tests/01.ans tests/03.ans
    echo '<problem><judging><testset><test-count>2</test-count></testset></judging></problem>' >problem.xml
    bsdtar -cf tar.tar tests link problem.xml
    bsdtar --format zip --options zip:compression=store -cf zip.zip tests link gzip.gz
    bsdtar -acf deflated.zip tests link
    bsdtar --format zip --options zip:zip64 -cf zip64.zip tests
    bsdtar --format 7zip --options 7zip:compression=store -cf 7z.7z tests link
    "$dokubatch" solve -q gzip.gz tests -o report.csv
    "$dokubatch" solve -q --format files tests -o files.csv
    rm -r tests link
}

rm -rf "$out/seeds/$target"
mkdir -p "$out/seeds/$target"
(cd "$out/seeds/$target" && "seed_$target")
exec "$out/fuzz/$target" -artifact_prefix="$out/$target-" -timeout=20 -max_len="$longest" "${@:2}" \
    "$out/seeds/$target"
