# shellcheck shell=bash
# Kept builds: when one is used, and when it must not be.

# Puts a gcc first on the PATH that notes each build of a solution, and sets up one test and one solution.
count_builds() {
    put bin/gcc "#!/bin/sh\n[ \"\$1\" = --version ] || echo >>'$PWD/builds'\nexec $(command -v gcc) \"\$@\"\n"
    chmod +x bin/gcc
    export PATH=$PWD/bin:$PATH
    put a.in "$ONE"
    put s/a.c '#include <stdio.h>\nint main(void) { puts("24"); }\n'
}

# usage: builds COUNT STATUS [OPTION...]
builds() {
    : >builds
    expect "$2" dokubatch judge a.in --solutions s "${@:3}"
    same "$(wc -l <builds)" "$1"
}

test_a_build_is_kept_until_its_source_changes() {
    count_builds
    builds 1 0
    builds 0 0
    touch -r s/a.c stamp && sed -i s/24/25/ s/a.c && touch -r stamp s/a.c
    builds 1 1
    same "$(cells 5)" wrong-answer
    sed -i s/25/24/ s/a.c && mv s/a.c s/b.c
    builds 0 0
}

test_no_cache_neither_reads_nor_writes() {
    count_builds
    builds 1 0 --no-cache
    [[ ! -e $XDG_CACHE_HOME ]]
    builds 1 0
    builds 1 0 --no-cache
}

test_a_change_to_the_command_or_the_compiler_is_a_new_build() {
    count_builds
    put s/a.c '#include <stdio.h>\nint main(void) { printf("%d", N); }\n'
    local n
    for n in 24:1:0 25:1:1 24:0:0; do
        put c.json '{"c": {"extensions": [".c"], "build": ["gcc", "-DN='"${n%%:*}"'", "-o", "{program}", "{source}"], "run": ["{program}"]}}'
        builds "$(cut -d: -f2 <<<"$n")" "${n##*:}" --languages c.json
    done
    echo '# another' >>bin/gcc
    builds 1 0 --languages c.json
}

test_a_compiler_behind_a_shim_is_known_by_its_version() {
    count_builds
    put version 1
    sed -i "2i [ \"\$1\" != --version ] || exec cat '$PWD/version'" bin/gcc
    builds 1 0
    builds 0 0
    put version 2
    builds 1 0
}

test_a_change_to_any_header_is_a_new_build() {
    count_builds
    put 'one dir/outer.h' '#include <inner.h>\n'
    put 'one dir/inner.h' '#define N "24"\n'
    put other/outer.h '#define N "26"\n'
    put s/a.c '#include <stdio.h>\n#include <outer.h>\nint main(void) { puts(N); }\n'
    sleep 0.05 # a header as new as the build is not trusted
    export C_INCLUDE_PATH="$PWD/one dir"
    builds 1 0
    builds 0 0
    touch -r 'one dir/inner.h' stamp && sed -i s/24/25/ 'one dir/inner.h' && touch -r stamp 'one dir/inner.h'
    builds 1 1
    holds "$OUT" 'found 25'
    C_INCLUDE_PATH=$PWD/other builds 1 1
    holds "$OUT" 'found 26'
}

test_a_header_that_changes_during_the_build_leaves_nothing_kept() {
    count_builds
    put n.h '#define N "24"\n'
    put s/a.c "#include <stdio.h>\n#include \"$PWD/n.h\"\nint main(void) { puts(N); }\n"
    sed -i "s|^exec \(.*\)|\1; [ \"\$1\" = --version ] \|\| sed -i s/24/25/ '$PWD/n.h'|" bin/gcc
    builds 1 0
    builds 1 1
}

test_a_damaged_build_costs_one_build() {
    count_builds
    builds 1 0
    local file size
    file=$(echo "$XDG_CACHE_HOME"/dokubatch/*)
    size=$(wc -c <"$file")
    for damage in "truncate -s 0" "truncate -s $((size / 2))" "truncate -s +1" flip; do
        if [[ $damage == flip ]]; then
            printf 'damage' | dd of="$file" bs=1 seek=$((size - 3000)) conv=notrunc status=none
        else
            $damage "$file"
        fi
        builds 1 0
        builds 0 0
    done
}

test_runs_at_the_same_time_share_the_folder() {
    count_builds
    local i pids=()
    for i in 1 2 3 4; do
        dokubatch judge -q a.in --solutions s -o "$i.csv" &
        pids+=($!)
    done
    for i in "${pids[@]}"; do wait "$i"; done
    same "$(find "$XDG_CACHE_HOME" -type f | wc -l)" 1
    builds 0 0
}

test_all_works_with_no_usable_folder() {
    count_builds
    XDG_CACHE_HOME=$PWD/a.in builds 1 0
    mkdir -p open/dokubatch && chmod 777 open/dokubatch
    XDG_CACHE_HOME=$PWD/open builds 1 0
    same "$(ls open/dokubatch)" ''
    unset XDG_CACHE_HOME
    HOME=$PWD/nowhere builds 1 0
    [[ ! -e nowhere ]]
    HOME=$PWD builds 1 0
    HOME=$PWD builds 0 0
    [[ -d .cache/dokubatch ]]
}

test_a_build_that_cannot_be_written_leaves_nothing() {
    count_builds
    put s/a.c "#include <stdio.h>\nint main(void) { puts(\"24\"); } // $(printf '%060000d' 0)\n"
    (ulimit -f 100 && builds 1 0) # the source fits once, but a kept build has it twice
    same "$(ls "$XDG_CACHE_HOME/dokubatch")" ''
}

test_the_least_recently_used_go_when_there_is_over_a_gibibyte() {
    count_builds
    builds 1 0
    cd "$XDG_CACHE_HOME/dokubatch" || exit
    touch -d '3 days ago' ./*
    truncate -s 600M 000000000000000a.killed 000000000000000b notes
    touch -d '2 days ago' 000000000000000a.killed notes
    touch -d '1 day ago' 000000000000000b
    cd - >/dev/null || exit
    put s/b.c '#include <stdio.h>\nint main(void) { puts("24 "); }\n'
    builds 1 0
    same "$(cd "$XDG_CACHE_HOME/dokubatch" && echo 00000000* notes)" '000000000000000b notes'
    builds 0 0
}

test_a_kept_build_that_crashes_names_the_source_of_the_user() {
    count_builds
    put s/a.c '#include <assert.h>\nint main(void) { assert(0); }\n'
    builds 1 1
    builds 0 1
    holds "$ERR" 'program: a.c:2: main'
}

test_what_scripts_and_unknown_compilers_make_is_not_kept() {
    count_builds
    put p/problem.yaml 'name: Echo\nvalidation: custom\n'
    put p/data/secret/1.in 'x\n' && put p/data/secret/1.ans 'x\n'
    put p/submissions/accepted/a.x ''
    put p/output_validators/v/v.c 'int main(void) { return 42; }\n'
    put p/output_validators/v/build '#!/bin/sh\ngcc -o run v.c\n'
    put x.json '{"x": {"extensions": [".x"], "build": ["sh", "-c", "echo >>'"$PWD"'/builds"], "run": ["cat"]}}'
    : >builds
    expect 0 dokubatch judge p --languages x.json
    expect 0 dokubatch judge p --languages x.json
    same "$(wc -l <builds)" 4
}

test_a_header_is_precompiled_for_many_programs_and_then_kept() {
    put bin/g++ "#!/bin/sh\necho \"\$*\" >>'$PWD/builds'\nexec $(command -v g++) -H \"\$@\" 2>>'$PWD/read'\n"
    chmod +x bin/g++
    export PATH=$PWD/bin:$PATH CPLUS_INCLUDE_PATH=$PWD/small
    put small/bits/stdc++.h '#pragma once\n#include <stdio.h>\n#ifndef N\n#define N 24\n#endif\n'
    put a.in "$ONE"
    local i
    for i in 1 2 3 4 5; do
        put "s/$i.cpp" "// $i\n#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { printf(\"%d\", N); }\n"
    done
    put s/own.cpp '#define N 25\n#include <bits/stdc++.h>\nint main() { printf("%d", N - 1); }\n'
    sleep 0.05
    expect 0 dokubatch judge a.in --solutions s -j 1
    same "$(grep -c precompiled.hpp builds) $(grep -c '^! .*\.gch' read)" '1 5'
    echo >>s/1.cpp
    expect 0 dokubatch judge a.in --solutions s -j 1
    same "$(grep -c precompiled.hpp builds) $(grep -c '^! .*\.gch' read)" '1 6'
    sed -i s/24/23/ small/bits/stdc++.h
    expect 1 dokubatch judge a.in --solutions s -j 1
    same "$(cells 5 | uniq | xargs)" 'wrong-answer ok'
}
