# shellcheck shell=bash
# Kept builds: when one is used, and when it must not be.

# Puts a gcc first on the PATH that notes each build of a solution, and sets up one test and one solution.
count_builds() {
    need_landlock
    unset CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_RUN_PATH COMPILER_PATH GCC_EXEC_PREFIX
    put bin/gcc "#!/bin/sh\n[ \"\$1\" = --version ] || echo >>'$NOTES/builds'\nexec $(command -v gcc) \"\$@\"\n"
    chmod +x bin/gcc
    export PATH=$PWD/bin:$PATH
    put a.in "$ONE"
    put s/a.c '#include <stdio.h>\nint main(void) { puts("24"); }\n'
}

# usage: builds COUNT STATUS [OPTION...]
builds() {
    : >"$NOTES/builds"
    expect "$2" dokubatch judge a.in --solutions s "${@:3}"
    same "$(wc -l <"$NOTES/builds")" "$1"
}

nothing_is_kept() {
    same "$(find "$XDG_CACHE_HOME" -type f)" ''
}

# Makes bin/ a compiler's installation of its own, which has the folder tool/include.
install_tool() {
    mkdir -p tool/include && mv bin tool
    PATH=$PWD/tool/bin:$PATH
    sed -i "s|^exec [^ ]*|& -I'$PWD/tool/include'|" tool/bin/gcc
}

test_the_cache_holds_no_variable_and_no_source() {
    count_builds
    put s/a.c '#include <stdio.h>\nint main(void) { puts("24"); } // hush-source\n'
    export GOOGLE_API_KEY=hush-1 GHCR_TOKEN=hush-2 LD_LIBRARY_PATH=/hush-3 PATH=$PATH:/hush-4
    builds 1 0
    GHCR_TOKEN=another builds 0 0
    expect 0 dokubatch run a.in -- s/a.c
    same "$(find "$XDG_CACHE_HOME" -type f | wc -l)" 2
    same "$(grep -rla hush- "$XDG_CACHE_HOME")" ''
}

test_the_builds_that_hold_their_keys_are_removed() {
    put a.in "$ONE"
    put "$XDG_CACHE_HOME/dokubatch/0123456789abcdef" GHCR_TOKEN=hush
    put "$XDG_CACHE_HOME/dokubatch/0123456789abcdef.Draft1" GHCR_TOKEN=hush
    put "$XDG_CACHE_HOME/dokubatch/0123456789abcdef.txt" mine
    expect 0 dokubatch run a.in -- echo 24
    same "$(ls "$XDG_CACHE_HOME/dokubatch")" 0123456789abcdef.txt
}

test_a_program_of_the_user_is_built_again_under_any_other_variable() {
    count_builds
    local step
    for step in 1:1 1:0 2:1; do
        : >"$NOTES/builds"
        ANY_NAME=${step%:*} expect 0 dokubatch run a.in -- s/a.c
        same "$(wc -l <"$NOTES/builds")" "${step#*:}"
    done
}

test_no_build_is_kept_that_has_read_another_file() {
    count_builds
    put n.h '#define N "24"\n' && put table 24
    put s/a.c "#include <stdio.h>\n#include \"$PWD/n.h\"\nint main(void) { puts(N); }\n"
    put s/b.c '#include <stdio.h>\nextern char t[];\nint main(void) { puts(t); }\n__asm__(".data; t: .inc" "bin \\"'"$PWD"'/table\\"; .byte 0; .text");\n'
    put s/c.c "#include <stdio.h>\n#if __has_include(\"$PWD/local.h\")\n#error\n#endif\nint main(void) { puts(\"24\"); }\n"
    put s/d.c '#include <stdio.h>\nint main(void) { puts(*__DATE__ ? "24" : ""); }\n'
    local option
    for option in --quiet --no-sandbox; do
        expect 0 dokubatch judge a.in --solutions s "$option"
    done
    expect 0 dokubatch run a.in -- s/b.c
    nothing_is_kept
}

test_a_program_that_finds_a_file_by_its_own_path_is_not_kept() {
    count_builds
    put s/a.c '#include <stdio.h>\nint main(void) { puts(fopen(__FILE__, "r") ? "24" : "0"); }\n'
    builds 1 0
    builds 1 0
}

test_the_project_around_a_wrapper_is_no_installation() {
    count_builds
    mkdir project && mv bin project && PATH=$PWD/project/bin:$PATH
    sed -i "s|^exec [^ ]*|& \$(cat '$PWD/project/flags')|" project/bin/gcc
    put s/a.c '#include <stdio.h>\nint main(void) { printf("%d", DAY); }\n'
    put project/flags -DDAY=24 && expect 0 dokubatch judge a.in --solutions s
    put project/flags -DDAY=25 && expect 1 dokubatch judge a.in --solutions s
}

test_no_build_is_kept_under_a_variable_that_leads_to_other_files() {
    count_builds
    local name
    for name in CPATH C_INCLUDE_PATH LIBRARY_PATH; do
        (export "$name=$PWD/empty" && builds 1 0)
    done
    nothing_is_kept
    LIBRARY_PATH=/usr/lib builds 1 0
    LIBRARY_PATH=/usr/lib builds 0 0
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

test_verify_repeats_a_compile_error_in_one_build_and_sees_its_end() {
    count_builds && install_tool && put p/problem.yaml 'name: One\n' && put p/data/secret/1.in 1 && put p/data/secret/1.ans 1
    put p/submissions/accepted/a.c '#include <late.h>\nint main(void) { return 0; }\n'
    local found=()
    for _ in 1 2 3 4 5; do
        ((${#found[@]} != 2)) || put tool/include/late.h ''
        : >"$NOTES/builds" && expect 1 dokubatch verify p -j1
        found+=("$(grep -c compile-error "$OUT" || true) $(wc -l <"$NOTES/builds"),")
    done
    same "${found[*]}" '1 3, 1 1, 0 1, 0 1, 0 0,' # the first has a probe too
}

test_no_cache_neither_reads_nor_writes() {
    count_builds
    builds 1 0 --no-cache
    [[ ! -e $XDG_CACHE_HOME ]]
    builds 1 0
    builds 1 0 --no-cache
}

test_a_change_to_the_compiler_is_a_new_build() {
    count_builds
    builds 1 0
    echo '# another' >>bin/gcc
    builds 1 0
}

test_no_build_of_a_users_language_is_kept() {
    count_builds
    put c.json '{"c": {"extensions": [".c"], "build": ["gcc", "-o", "{program}", "{source}"], "version": ["gcc", "--version"], "run": ["{program}"]}}'
    builds 1 0 --languages c.json
    nothing_is_kept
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

test_a_change_to_a_header_of_the_compiler_is_a_new_build() {
    count_builds && install_tool
    put 'tool/include/one dir/outer.h' '#include "inner.h"\n'
    put 'tool/include/one dir/inner.h' '#define N "24"\n'
    put s/a.c '#include <stdio.h>\n#include <one dir/outer.h>\nint main(void) { puts(N); }\n'
    contestant await-tick # a header as new as the build is not trusted
    builds 1 0
    builds 0 0
    local header='tool/include/one dir/inner.h'
    touch -r "$header" stamp && sed -i s/24/25/ "$header" && touch -r stamp "$header"
    builds 1 1
    holds "$OUT" 'found 25'
}

test_a_header_that_changes_during_the_build_leaves_nothing_kept() {
    count_builds && install_tool
    put tool/include/n.h '#define N "24"\n'
    put s/a.c '#include <stdio.h>\n#include <n.h>\nint main(void) { puts(N); }\n'
    sed -i "s|^exec \(.*\)|\1; [ \"\$1\" = --version ] \|\| sed -i s/24/25/ '$PWD/tool/include/n.h'|" tool/bin/gcc
    builds 1 0 --no-sandbox
    builds 1 1 --no-sandbox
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
    sed -i 's|^exec \(.*\)|\1 \&\& head -c 60000 /dev/zero \| tee made1 >made2|' bin/gcc
    (ulimit -f 100 && builds 1 0) # each file fits, but a kept build has them all
    same "$(ls "$XDG_CACHE_HOME/dokubatch")" ''
}

test_the_least_recently_used_go_when_there_is_over_a_gibibyte() {
    count_builds
    builds 1 0
    cd "$XDG_CACHE_HOME/dokubatch" || exit
    touch -d '3 days ago' ./*
    local zeros
    zeros=$(printf %063d 0)
    truncate -s 600M "$zeros"{a.killed,b} notes
    touch -d '2 days ago' "${zeros}a.killed" notes
    touch -d '1 day ago' "${zeros}b"
    cd - >/dev/null || exit
    put s/b.c '#include <stdio.h>\nint main(void) { puts("24 "); }\n'
    builds 1 0
    same "$(cd "$XDG_CACHE_HOME/dokubatch" && echo 00000000* notes)" "${zeros}b notes"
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
    put x.json '{"x": {"extensions": [".x"], "build": ["sh", "-c", "echo >>'"$NOTES"'/builds"], "run": ["cat"]}}'
    expect 0 dokubatch judge p --languages x.json
    expect 0 dokubatch judge p --languages x.json
    same "$(wc -l <"$NOTES/builds")" 4
}

test_a_header_is_precompiled_for_many_programs_and_then_kept() {
    count_builds && rm s/a.c
    put tool/bin/g++ "#!/bin/sh\necho \"\$*\" >>'$NOTES/builds'\nexec $(command -v g++) -H -nostdinc++ -idirafter '$PWD/tool/include' \"\$@\" 2>>'$NOTES/read'\n"
    chmod +x tool/bin/g++
    PATH=$PWD/tool/bin:$PATH
    put tool/include/bits/stdc++.h '#pragma once\n#include <stdio.h>\n#ifndef N\n#define N 24\n#endif\n'
    put a.in "$ONE"
    local i
    for i in 1 2 3 4 5; do
        put "s/$i.cpp" "// $i\n#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { printf(\"%d\", N); }\n"
    done
    put s/own.cpp '#define N 25\n#include <bits/stdc++.h>\nint main() { printf("%d", N - 1); }\n'
    contestant await-tick
    expect 0 dokubatch judge a.in --solutions s -j 1
    same "$(grep -c precompiled.hpp "$NOTES/builds") $(grep -c '^! .*\.gch' "$NOTES/read")" '1 5'
    echo >>s/1.cpp
    expect 0 dokubatch judge a.in --solutions s -j 1
    same "$(grep -c precompiled.hpp "$NOTES/builds") $(grep -c '^! .*\.gch' "$NOTES/read")" '1 6'
    sed -i s/24/23/ tool/include/bits/stdc++.h
    expect 1 dokubatch judge a.in --solutions s -j 1
    same "$(cells 5 | uniq | xargs)" 'wrong-answer ok'
}
