# shellcheck shell=bash
# The ICPC layouts, and --complete.

# expect_files FOLDER FILE...: it holds these, and no others.
expect_files() {
    same "$(cd "$1" && find . -type f | cut -c3- | sort)" "${@:2}"
}

uuid_of() {
    grep -xE 'uuid: [0-9a-f]{8}-[0-9a-f]{4}-8[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}' "$1/problem.yaml"
}

# Between them, these reject all our wrong solutions.
put_strong_boxes() {
    put "$1/a.in" '2 21 43' && put "$1/b.in" '3 012 345 678'
}

test_a_complete_legacy_package() {
    put_strong_boxes t
    expect 0 dokubatch pack t --layout icpc --complete -o p && lacks "$ERR" warning
    expect_files p data/sample/sample.{ans,in} data/secret/{a,b}.{ans,in} domjudge-problem.ini \
        input_validators/validator/validator.c output_validators/checker/checker.c problem.yaml \
        problem_statement/problem.{en.tex,txt} submissions/accepted/solution.{cpp,py} \
        submissions/wrong_answer/{rows-as-numbers.py,shift-for-three.cpp,sorted-box.py}
    same "$(<p/problem.yaml)" 'name: N-doku' "$(uuid_of p)" 'validation: custom' limits: '  memory: 256'
    dokubatch check --protocol icpc -p ndoku --source | cmp - p/output_validators/checker/checker.c
    holds p/problem_statement/problem.txt 'The first line holds N (2 <= N <= 6).'
    holds p/problem_statement/problem.txt Z13F
    expect 0 dokubatch check p && holds "$ERR" '3 ok'

    dokubatch gen -q -p meta-sudoku --files 1 --layout icpc --complete -o counts
    lacks counts/problem.yaml validation
    [[ ! -e counts/output_validators ]]
    expect 0 dokubatch check counts
    expect 0 dokubatch validate counts
    expect 1 grep '[\{}$]' {p,counts}/problem_statement/problem.txt
}

test_the_validation_tests_of_a_2025_package_get_what_they_expect() {
    local problem file
    for problem in meta-sudoku ndoku; do
        expect 0 dokubatch gen -p "$problem" --files 1 --layout icpc-2025 --complete -o "$problem"
        same "$(head -n 1 "$problem/problem.yaml")" 'problem_format_version: 2025-09'
        lacks "$problem/problem.yaml" validation
        holds "$problem/statement/problem.en.tex" '\section*{Input}'
        expect 0 dokubatch check "$problem" && holds "$ERR" '2 ok'
        "${CC:-cc}" -o validator "$problem/input_validators/validator/validator.c"
        for file in "$problem"/data/invalid_input/*.in; do expect 43 ./validator <"$file"; done
        for file in "$problem"/data/s*/*.in; do expect 42 ./validator <"$file"; done
    done
    "${CC:-cc}" -o checker ndoku/output_validator/checker.c
    for file in ndoku/data/valid_output/*.out; do expect 42 ./checker "${file%.*}".{in,ans} . <"$file"; done
    for file in ndoku/data/invalid_output/*.out; do expect 43 ./checker "${file%.*}".{in,ans} . <"$file"; done
    holds ndoku/data/valid_output/test_group.yaml case_sensitive
}

test_the_uuid_depends_only_on_the_tests() {
    put_strong_boxes t
    mkdir renamed && cp t/a.in renamed/z.in && cp t/b.in renamed/y.in
    dokubatch pack -q t --layout icpc --complete -o first
    dokubatch pack -q renamed --layout icpc-2025 -j 3 -o second
    same "$(uuid_of second)" "$(uuid_of first)"
    put t/c.in "$BOX"
    dokubatch pack -q t --layout icpc-2025 -o third
    uuid_of third >uuid
    lacks first/problem.yaml "$(<uuid)"
}

test_a_wrong_solution_that_passes_is_left_out() {
    put t/a.in '1 16 ................'
    put t/faulty.in '1 1 11.............. 1 17 ................'
    expect 1 dokubatch pack t --layout icpc --complete -o p
    expect_files p/submissions/wrong_answer no-box-rule.cpp unsigned-byte.cpp
    holds "$ERR" 'submissions/wrong_answer/clash-is-zero.py: warning: left out'
    holds "$ERR" 'audit --strengthen'
}

test_what_cannot_be_completed_leaves_nothing() {
    put t/a.in "$ONE" && put t/b.in "$BOX" && put sample.in "$ONE" && put bad.in x
    expect 2 dokubatch pack t --layout icpc --complete -o p && holds "$ERR" 'both meta-sudoku and ndoku'
    expect 2 dokubatch pack t/a.in --complete -o p && holds "$ERR" 'needs --layout icpc'
    expect 2 dokubatch gen -p ndoku --layout oj --complete -o p && holds "$ERR" 'needs --layout icpc'
    expect 2 dokubatch pack sample.in --layout icpc --complete -o p && holds "$ERR" 'all samples'
    expect 2 dokubatch pack bad.in --layout icpc-2025 --complete -o p && holds "$ERR" 'no test was written'
    same "$(find . -mindepth 1 -maxdepth 1 | sort)" ./bad.in ./sample.in ./t
}

test_files_of_the_source_package_stay() {
    local file own=(problem.yaml problem_statement/problem.sv.tex input_validators/mine.py .timelimit
        submissions/accepted/mine.py submissions/wrong_answer/sorted-box.py)
    put_strong_boxes p/data/secret && put p/data/sample/1.in "$BOX"
    for file in "${own[@]}"; do put "p/$file" "name: $file\n"; done
    expect 0 dokubatch pack p --layout icpc --complete -o q
    holds "$ERR" "add the line 'validation: custom'"
    for file in "${own[@]}"; do
        cmp "p/$file" "q/$file"
        rm "q/$file"
    done
    expect_files q data/sample/1.{ans,in} data/secret/{a,b}.{ans,in} output_validators/checker/checker.c \
        submissions/accepted/solution.cpp submissions/wrong_answer/{rows-as-numbers.py,shift-for-three.cpp}
    expect 0 dokubatch pack p --layout icpc-2025 -o newer && holds "$ERR" 'declares the legacy format'
}

test_completing_later_or_twice_gives_the_same_package() {
    put_strong_boxes t
    dokubatch pack -q t --layout icpc -o bare.zip 2>/dev/null
    local layout
    for layout in icpc icpc-2025; do
        dokubatch pack -q t --layout "$layout" --complete -o "$layout"
        expect 0 dokubatch pack bare.zip --layout "$layout" --complete -o "$layout-later" && lacks "$ERR" warning
        diff -r "$layout" "$layout-later"
        expect 0 dokubatch pack "$layout" --layout "$layout" --complete -o "$layout-twice" && lacks "$ERR" warning
        diff -r "$layout" "$layout-twice"
    done
}

test_folders_become_groups_in_the_2025_format() {
    local name
    for name in sample/1 small/1 small/deep/2 small/deep large/test_group; do put "t/$name.in" "$ONE"; done
    expect 0 dokubatch pack t --layout icpc-2025 -o p
    expect_files p/data/secret large/test_group.yaml large/test_group_2.{ans,in} small/1.{ans,in} \
        small/deep/2.{ans,in} small/deep_2.{ans,in} small/test_group.yaml
    same "$(grep -v '^#' p/data/secret/small/test_group.yaml)" 'full_feedback: false' # DOMjudge wants a key
    expect_files p/data/sample sample-1.{ans,in}
    cp -r p old && sed -i 's/^full_feedback.*/{}/' old/data/secret/*/test_group.yaml
    expect 0 dokubatch pack old --layout icpc-2025 -o mended && diff -r p mended
    put t/loose.in "$ONE"
    expect 0 dokubatch pack t --layout icpc-2025 -o mixed && holds "$ERR" 'do not become groups'
    same "$(find mixed -name test_group.yaml)" ''
}

test_a_solution_that_is_a_folder_has_an_entry_of_its_own() {
    local file name
    put_pair p/data/secret/1.in p/data/secret/1.ans && put p/problem.yaml 'name: A\n'
    for file in one.py two/main.py two/util.py three/src/Main.java; do put "p/submissions/accepted/$file" x; done
    for name in a.zip a.kpp a.tar; do
        expect 0 dokubatch pack p --layout icpc -o "$name" && lacks "$ERR" warning
        same "$(bsdtar -tf "$name" | grep '/$')" submissions/accepted/{three,two}/
        expect 0 dokubatch pack "$name" --layout icpc -o "$name-again"
        diff -r p "$name-again"
    done
    cmp a.zip a.kpp
}

test_every_name_is_one_that_a_judge_keeps() {
    local name layout
    for name in 'my test' тест -a+b .hidden '-g/é' "$(printf 'x%.0s' {1..250})"; do put "t/$name.in" "$ONE"; done
    for layout in icpc icpc-2025; do
        expect 0 dokubatch pack t --layout "$layout" -o "$layout"
        holds "$ERR" 't/my test.in: warning: written as data/secret/my_test.in'
        find "$layout" -printf '%f\n' >names
        expect 1 grep -vxE '[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}' names
        expect 0 dokubatch check "$layout" && holds "$ERR" '6 ok'
    done
}
