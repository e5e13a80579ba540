# shellcheck shell=bash
# judge with real compilers: C, C++, Python and Java.

test_the_example_solutions_get_the_verdicts_of_their_folders() {
    local problem
    dokubatch gen -q -p meta-sudoku -o meta-sudoku.in
    put ndoku.in '6\n012345\n6789AB\nCDEFGH\nIJKLMN\nOPQRST\nUVWXYZ\n'
    for problem in meta-sudoku ndoku; do
        expect 0 dokubatch judge "$problem.in" --solutions "$ROOT/data/solutions/$problem" \
            --solutions "$ROOT/data/problems/$problem/submissions/accepted"
        same "$(cells 1 | sed 's/.*\.//' | sort -u | xargs)" 'c cpp java py'
    done
}

# Each says whether a number from 1 to 900 is at most 613, which no test is.
test_a_slip_survives_in_each_language() {
    local name source number
    while IFS='|' read -r name source; do
        put "c/$name/problem.yaml" 'name: Small\nlimits: {time_limit: 10}\n'
        for number in 1:1 500:1 900:0; do
            put "c/$name/data/secret/${number%:*}.in" "${number%:*}\n" && put "c/$name/data/secret/${number%:*}.ans" "${number#*:}\n"
        done
        put "c/$name/input_validators/v.c" '#include <stdio.h>\nint main() { int n; return scanf("%d", &n) == 1 && n >= 1 && n <= 900 && getchar() == 10 && getchar() < 0 ? 42 : 43; }'
        put "c/$name/submissions/accepted/A.$name" "$source\n"
    done <<'END'
cpp|#include <cstdio>\n#include <cassert>\nint main() {\nint n; assert(scanf("%d", &n));\nint unused[7000];\nprintf("%d", n <= 613); }
java|public class A { public static void main(String[] a) {\nint n = new java.util.Scanner(System.in).nextInt();\nSystem.out.println(Boolean.compare(n <= 613, n != n)); } }
py|print(int(int(input()) <= 613)) # 7000
END
    expect 0 dokubatch audit c --rounds 120 --seconds 500 --json a.json
    same "$(jq -r '.packages[].mutants[] | select(.from == "<=") | "\(.state) \(.input)"' a.json | xargs)" \
        'survivor 613 survivor 613 survivor 613'
    lacks a.json 7000
}

test_java_has_any_name_and_is_told_the_limits() {
    put a.in "$ONE"
    local main='public static void main(String[] a)' answer='System.out.println(24);'
    put 's/accepted/my-file 1.java' "package a.b; // public class Not\npublic class Named { $main { $answer } }"
    put s/accepted/garbage.java "class Garbage { static byte[][] ring = new byte[1000][]; $main {
        for (int i = 0; i < 30000; i++) ring[i % 1000] = new byte[100000];\n$answer } }"
    put s/accepted/deep.java "class Deep { static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
        $main { down(1000000); $answer } }"
    put s/run_time_error/keeps.java "class Keeps { $main {
        byte[][] all = new byte[400][]; for (int i = 0; i < 400; i++) all[i] = new byte[1 << 20];\n$answer } }"
    local sandbox
    for sandbox in '' --sandbox; do
        expect 0 dokubatch judge a.in --solutions s --time-limit 20 $sandbox
        same "$(cells 5 | xargs)" 'ok ok ok memory-limit'
    done
}

test_a_compile_error_names_the_source_of_the_user() {
    put a.in "$ONE"
    put s/a.java 'class A {\nint x\n}'
    put s/b.py 'print(24\n'
    put s/c.cpp 'int f();\nint main() { return f(); }\n'
    put s/random.py 'import random\nprint(random.choice([24]))\n'
    expect 1 dokubatch judge a.in --solutions s
    holds "$OUT" "a.java:2: error: ';' expected"
    holds "$OUT" 'compile-error,0,,SyntaxError'
    holds "$OUT" "undefined reference to \`f()'"
    holds "$OUT" 's/random.py,a.in,meta-sudoku,1,ok'
}

test_no_result_outlives_a_package_that_python_has_imported() {
    unset PYTHONPATH PYTHONUSERBASE
    local packages
    export HOME=$PWD/home && packages=$(pypy3 -m site --user-site || true)
    put "$packages/mine.py" 'K = 24\n'
    put p/problem.yaml 'name: One\n' && put p/data/secret/1.in '1\n' && put p/data/secret/1.ans '24\n'
    put p/submissions/accepted/a.py 'import mine\nprint(mine.K)\n'
    expect 1 dokubatch verify p && expect 1 dokubatch verify p
    holds "$ERR" '1 of 1 starts was reused'
    put "$packages/mine.py" 'K = 25\n'
    expect 1 dokubatch verify p
    holds "$OUT" 'expected ok, found wrong-answer'
}

# judges_alike TOOL FILE SOURCE BAD_SOURCE MESSAGE: confined, and in the sandbox if the tool is the system's.
judges_alike() {
    local sandboxes=('') sandbox
    "$1" --version >/dev/null 2>&1 || "$1" -version >/dev/null 2>&1 || "$1" version >/dev/null 2>&1 || skip "no $1"
    [[ $(command -v "$1") != /usr/* ]] || sandboxes+=(--sandbox)
    put a.in "$ONE"
    put "s/1-$2" "$3" && put "s/2-$2" "$4"
    for sandbox in "${sandboxes[@]}"; do
        expect 1 dokubatch judge a.in --solutions s --time-limit 20 ${sandbox:+"$sandbox"}
        same "$(cells 5 | xargs)" 'ok compile-error'
        holds "$OUT" "$5"
    done
    [[ ! -v XDG_CACHE_HOME ]] || same "$(find "$XDG_CACHE_HOME" -type f | wc -l)" "${#sandboxes[@]}"
}

test_kotlin() {
    judges_alike kotlinc a.kt 'package a.b\nfun main() { println(24) }\n' 'fun main() { x }\n' '2-a.kt:1:14: error'
}

test_c_sharp() {
    judges_alike mcs a.cs 'class A { static void Main() { System.Console.Write(24); } }' 'class A { x }' '2-a.cs(1,'
}

test_haskell() {
    judges_alike ghc a.hs 'main = print 24\n' 'main = print x\n' 'not in scope'
}

test_javascript() {
    judges_alike node a.js 'console.log(24)\n' 'console.log(24\n' SyntaxError
}

test_go_needs_no_home() {
    unset HOME XDG_CACHE_HOME
    judges_alike go a.go 'package main\nimport "fmt"\nfunc main() { fmt.Print(24) }\n' 'package main\nfunc main() { x }\n' 2-a.go:2
}

test_java_starts_the_right_class_and_has_most_of_its_memory_for_one_array() {
    local main='public static void main(String[] a)'
    put a.in "$ONE"
    put s/Solver.java "class Trial { $main { } }\nclass Solver { $main { System.out.print(24); } }"
    put s/Größe.java "public class Größe { static long[] all = new long[25 << 20]; $main { System.out.print(24); } }"
    expect 0 dokubatch judge a.in --solutions s --time-limit 20
}

test_a_variable_that_a_source_quotes_stays_out_of_the_cache() {
    put a.in "$ONE"
    put a.pas "begin writeln((*\$Include  %DAY_TOKEN%*)) end.\n"
    DAY_TOKEN=the-secret expect 1 dokubatch run a.in -- a.pas && holds "$OUT" the-secret
    DAY_TOKEN=the-secret expect 1 dokubatch judge a.in --solutions a.pas && lacks "$OUT" the-secret
    same "$(grep -rla the-secret "$XDG_CACHE_HOME")" ''
}

test_temporary_files_and_processes_work_in_confinement() {
    put a.in "$ONE"
    put s/a.java 'class A { public static void main(String[] a) throws Exception { java.io.File.createTempFile("abc", ""); System.out.print(24); } }'
    put s/b.py 'import multiprocessing, tempfile\nif __name__ == "__main__":\n    tempfile.TemporaryFile()\n    print(sum(multiprocessing.Pool(2).map(abs, [20, -4])))\n'
    expect 0 dokubatch judge a.in --solutions s --time-limit 20
}

test_a_user_who_is_not_root_has_a_confined_tool_in_the_home_folder() {
    local as_user=()
    mkdir -p home/tools/{bin,include} && cp "$BUILD/dokubatch" home/tools/bin
    put home/tools/bin/gcc "#!/bin/sh\nexec $(command -v gcc) -I$PWD/home/tools/include \"\$@\"\n" && chmod +x home/tools/bin/gcc
    put home/tools/include/day.h '#define DAY "24"\n' && put home/notes 'kept\n' && put_pair home/t/1.in home/t/1.ans
    put home/s/a.c '#include <day.h>\n#include <stdio.h>\nint main(void) { puts(DAY); }\n'
    put home/s/b.c "#include <stdio.h>\nint main(void) { return remove(\"$PWD/home/notes\") || puts(\"24\") < 0; }\n"
    if ((EUID == 0)); then
        chmod 755 .. . && chown -R 65534 home
        as_user=(setpriv --reuid 65534 --regid 65534 --clear-groups)
    fi
    expect 1 "${as_user[@]}" env -iC home HOME="$PWD/home" PATH="$PWD/home/tools/bin:/usr/bin:/bin" dokubatch judge t --solutions s
    same "$(cells 5 | xargs) $(<home/notes)" 'ok runtime-error kept'
    same "$(find home/.cache -type f | wc -l)" 2
}

test_a_dpr_file_is_delphi_and_node_ignores_the_project_around_tmpdir() {
    command -v fpc node >/dev/null || skip 'no fpc or node'
    put a.in "$ONE"
    put s/a.dpr 'function Count: Integer; begin Result := 24 end;\nbegin Write(Count) end.\n'
    put s/b.js 'console.log(require("path").basename("/24"))\n'
    put tmp/package.json '{"type": "module"}'
    TMPDIR=$PWD/tmp expect 0 dokubatch judge a.in --solutions s --skip-missing
}

test_builds_with_and_without_the_sandbox_are_kept_apart_and_out_of_sight() {
    put a.in "$ONE"
    put s/a.c "#include <stdio.h>\n#include <unistd.h>\nint main(void) { puts(access(\"$XDG_CACHE_HOME/dokubatch\", F_OK) ? \"24\" : \"1\"); }\n"
    for _ in 1 2; do
        expect 1 dokubatch judge a.in --solutions s
        holds "$OUT" 'found 1'
        expect 0 dokubatch judge a.in --solutions s --sandbox
    done
    same "$(find "$XDG_CACHE_HOME" -type f | wc -l)" 2
}

test_the_sandbox_has_the_precompiled_header_and_the_files_of_a_program() {
    local i
    put p/problem.yaml 'name: Seven\n'
    put p/data/secret/1.in '3 4\n' && put p/data/secret/1.ans '7\n'
    put p/include/default/deep/seven.txt 7
    for i in 1 2 3 4 5; do
        put "p/submissions/accepted/$i.cpp" "#include <bits/stdc++.h>\nint main() { std::cout << std::fstream(\"deep/seven.txt\").rdbuf(); } // $i"
    done
    expect 0 dokubatch judge p --sandbox -j 1
    same "$(find "$XDG_CACHE_HOME" -type f -size +20M | wc -l) $(find "$XDG_CACHE_HOME" -type f | wc -l)" '1 6'
}

test_a_full_tmpdir_is_no_verdict() {
    unshare -rm true || skip 'no user namespaces'
    put a.in "$ONE"
    put s/a.c '#include <stdio.h>\nint main(void) { fprintf(fopen("out", "w"), "%2000000d", 24); }\n'
    mkdir small
    # shellcheck disable=SC2016 # the inner shell expands it
    TMPDIR=$PWD/small expect 2 unshare -rm sh -c 'mount -t tmpfs -o size=1m none small && exec "$@"' sh \
        dokubatch judge a.in --solutions s --io -:out
    holds "$ERR" 'the disk is full'
}
