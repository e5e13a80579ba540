# shellcheck shell=bash
# How the programs of a package are built: folders, scripts, included files, languages and missing tools.

# A package whose only answer is 7.
seven() {
    put p/problem.yaml "name: Seven\n${1:-}"
    put p/data/secret/1.in '3 4\n' && put p/data/secret/1.ans '7\n'
}

submit() {
    put "p/submissions/$1" "$2"
}

# Makes bin, a PATH with no compiler. stand_in adds others.
few_tools() {
    local tool
    mkdir bin
    for tool in sh bash cat dokubatch; do ln -s "$(command -v "$tool")" bin/; done
}

# An interpreter that runs shell scripts, and whose compiler refuses the word "old". Its probe passes.
stand_in() {
    put "bin/$1" "#!/bin/sh\nfor last; do :; done\ncase \$* in -c*) echo 1 ;; *py_compile*) case \$(cat \"\$last\") in *old*) exit 1 ;; esac ;;
        *) case \$(cat \"\$last\") in *echo*) TOOL=$1 exec sh \"\$last\" ;; esac ;; esac\n"
    chmod +x "bin/$1"
}

judge_with_tools() {
    PATH=$PWD/bin dokubatch judge "$@"
}

test_a_folder_is_built_whole_in_the_language_of_most_of_its_files() {
    seven
    submit accepted/two/main.c '#include "lib/sum.h"\n#include <stdio.h>\nint main(void) { printf("%d", sum()); }\n'
    submit accepted/two/lib/sum.h 'int sum(void);\n'
    submit accepted/two/lib/sum.c 'int sum(void) { return 7; }\n'
    submit accepted/two/try.sh 'exit 1\n'
    submit accepted/scripts/a.sh 'exit 1\n'
    submit accepted/scripts/main.sh 'cat seven.txt\n'
    submit accepted/scripts/seven.txt 7
    expect 0 dokubatch judge p
    same "$(cells 1,5)" p/submissions/accepted/{scripts,two},ok
}

test_an_entry_point_and_a_language_may_be_stated() {
    seven 'problem_format_version: 2025-09\n'
    submit accepted/two/main.sh 'exit 1\n'
    submit accepted/two/start.sh 'echo 7\n'
    submit accepted/cpp.c '#include <iostream>\nint main() { std::cout << 7; }\n'
    submit submissions.yaml 'accepted/two:\n  entrypoint: start.sh\naccepted/cpp.c:\n  language: cpp\n'
    expect 0 dokubatch judge p
    same "$(cells 5 | xargs)" 'ok ok'
}

test_included_files_and_constants_reach_a_solution() {
    seven 'problem_format_version: 2025-09\nconstants:\n  four: 4\n'
    put p/include/c/main.c '#include <stdio.h>\nint three(void);\nint main(void) { printf("%d", three() + {{four}}); }\n'
    put p/include/default/three.txt 3
    submit accepted/a.c 'int three(void) { return 3; }\n'
    # shellcheck disable=SC2016 # the solution expands it
    submit accepted/b.sh 'echo $(($(cat three.txt) + {{four}}))\n'
    expect 0 dokubatch judge p
    same "$(cells 5 | xargs)" 'ok ok'
}

test_only_the_jury_has_scripts() {
    seven 'validation: custom\n'
    submit accepted/a/main.sh 'echo anything\n'
    submit accepted/a/run 'exit 1\n'
    put p/output_validators/v/build 'echo "exit 42" >run && chmod +x run\n'
    expect 0 dokubatch judge p
    put p/output_validators/v/build '#!/bin/sh\n'
    expect 1 dokubatch judge p
    holds "$OUT" 'build made no executable file named run'
    put p/output_validators/v/build '#!/no/such/shell\n'
    expect 1 dokubatch judge p
    holds "$OUT" jury-error
}

test_an_icpc_package_is_built_as_its_judges_build_it() {
    local source='#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nif (__cplusplus > 202002L) puts("7");\n#else\nputs("24");\n#endif\n}\n'
    seven
    submit accepted/a.cpp "$source"
    expect 0 dokubatch judge p
    put a.in "$ONE"
    expect 0 dokubatch judge a.in --solutions p/submissions/accepted/a.cpp
    put own.json '{"c++": {"extensions": [".cpp"], "build": ["g++", "-DONLINE_JUDGE", "-o", "{program}", "{source}"], "run": ["{program}"]}}'
    expect 1 dokubatch judge p --languages own.json
    holds "$OUT" 24
}

test_python_is_pypy_where_that_is_installed() {
    seven
    # shellcheck disable=SC2016 # the solution expands it
    submit accepted/a.py 'echo $TOOL\n'
    few_tools && stand_in python3
    expect 1 judge_with_tools p
    holds "$OUT" python3 && holds "$ERR" 'Install pypy3: without it, 1 program ran under python3'
    stand_in pypy3
    expect 1 judge_with_tools p
    holds "$OUT" pypy3
    put own.json '{"mine": {"extensions": [".py"], "run": ["python3", "{source}"]}}'
    expect 1 judge_with_tools p --languages own.json
    holds "$OUT" python3
}

test_python_3_serves_for_python_2_where_the_source_compiles() {
    put a.in "$ONE"
    put s/both.py '#!/usr/bin/env python2\necho 24\n'
    put s/two.py '\xEF\xBB\xBF#!/usr/bin/python2.7\r\necho 24 # old\n'
    few_tools && stand_in python3
    put bin/python2 '#!/bin/sh\nexit 127\n' && chmod +x bin/python2 # a version manager's shim
    put s/wrong.py '#!/usr/bin/env python2\necho 25\n'
    expect 1 judge_with_tools a.in --solutions s
    same "$(cells 1,5)" s/both.py,ok s/two.py,not-judged s/wrong.py,not-judged
    holds "$OUT" '"under python3, since python2 is not installed"' && holds "$OUT" ',python2 is not installed,'
    holds "$OUT" 'python2 is not installed, and under python3 it gets wrong-answer: case 1'
    expect 0 judge_with_tools a.in --solutions s --skip-missing
}

test_only_a_time_limit_is_excused_where_cpython_stands_in_for_pypy() {
    seven 'limits: {time_limit: 0.1}\n'
    submit accepted/right.py 'echo 7\n' && submit wrong_answer/wrong.py 'echo 8\n'
    submit time_limit_exceeded/slow.py 'while :; do :; done; echo\n'
    few_tools && stand_in python3
    expect 1 judge_with_tools p
    same "$(cells 5 | xargs)" 'ok not-judged wrong-answer'
    same "$(grep -c 'pypy3 is not installed' "$OUT")" 3
    expect 0 judge_with_tools p --skip-missing
    put p/problem.yaml 'name: Seven\n' && put p/.timelimit 0.1
    put p/problem_statement/problem.pdf '' && put p/input_validators/v.sh 'exit 42\n'
    expect 0 env PATH="$PWD/bin" dokubatch verify p --skip-missing
    same "$(grep ,solution, "$OUT" | cut -d, -f4 | xargs)" 'warning skipped warning'
    holds "$OUT" ',time-limit,,warning,"not checked, since the accepted solutions ran under a stand-in'
}

test_a_validator_that_fails_under_python_3_for_2_has_not_rejected() {
    seven && submit accepted/right.sh 'echo 7\n'
    put p/input_validators/v.py '#!/usr/bin/env python2\nexit 1\n' && put p/problem_statement/problem.pdf ''
    few_tools && stand_in python3
    expect 1 env PATH="$PWD/bin" dokubatch verify p
    same "$(grep ,input, "$OUT" | cut -d, -f4)" skipped
    expect 0 env PATH="$PWD/bin" dokubatch verify p --skip-missing
}

test_run_and_stress_cannot_start_without_their_tools() {
    seven && put a.in "$ONE" && put a.go '' && put right.sh 'echo 7\n'
    few_tools
    local skip
    for skip in -q --skip-missing; do
        expect 2 env PATH="$PWD/bin" dokubatch run a.in "$skip" -- a.go
        holds "$ERR" 'go is not installed' && [[ ! -s $OUT ]]
        expect 2 env PATH="$PWD/bin" dokubatch stress -p ndoku "$skip" -- a.go
        expect 2 env PATH="$PWD/bin" dokubatch run p --checker a.go "$skip" -- sh right.sh
    done
    cp -r p q && put q/problem.yaml 'name: Other\nvalidation: custom\n' && put q/output_validators/c.go ''
    expect 2 env PATH="$PWD/bin" dokubatch run q -- sh right.sh
    expect 1 env PATH="$PWD/bin" dokubatch run p q -- sh right.sh
    same "$(cells 4 | xargs)" 'ok not-judged'
    expect 0 env PATH="$PWD/bin" dokubatch run p q --skip-missing -- sh right.sh
}

test_every_missing_tool_is_named_and_is_a_finding() {
    put a.in "$ONE"
    put s/a.py 'echo 24\n'
    put s/b.kt '' && put s/c.hs '' && put s/d.cs ''
    few_tools && stand_in python3
    expect 1 judge_with_tools a.in --solutions s
    same "$(cells 5 | xargs)" 'ok not-judged not-judged not-judged'
    holds "$ERR" 'Install kotlinc' && holds "$ERR" 'Install ghc' && holds "$ERR" 'Install mcs'
    put s/e.go '' && put s/f.pas '' && put s/g.rs ''
    put bin/rustc '#!/bin/sh\necho "error: no toolchain" >&2; exit 1\n' && chmod +x bin/rustc
    expect 1 judge_with_tools a.in --solutions s -q
    holds "$OUT" 'rustc cannot build even an empty program: error: no toolchain'
    holds "$ERR" 'fpc is not installed' && holds "$ERR" 'go is not installed'
    expect 0 judge_with_tools a.in --solutions s --skip-missing
    same "$(cells 5 | grep -c not-judged)" 6
}

test_many_workers_fit_in_the_usual_limit_of_descriptors() {
    put a.in "$ONE"
    ulimit -n 1024
    expect 0 dokubatch run a.in -j 190 -- echo 24
}

test_a_refusal_of_bubblewrap_comes_with_advice() {
    put a.in "$ONE"
    local pair
    for pair in 'Unknown option --size|0.8 or later' 'No permissions to create new namespace|user namespaces'; do
        put bin/bwrap "#!/bin/sh\necho 'bwrap: ${pair%|*}' >&2; exit 1\n" && chmod +x bin/bwrap
        PATH=$PWD/bin:$PATH expect 2 dokubatch run a.in --sandbox -- true
        holds "$ERR" "${pair%|*}" && holds "$ERR" "${pair#*|}"
    done
}
