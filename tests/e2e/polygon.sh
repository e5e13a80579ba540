# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# Packages as Polygon exports them.

# shellcheck source=tests/harness/healthy.sh
source "$ROOT/tests/harness/healthy.sh"

# own_tests FOLDER VERDICT...: the <testset> of a checker or a validator.
own_tests() {
    local ending
    echo '<testset>'
    for ending in input: output:.o answer:.a; do
        echo "<${ending%:*}-path-pattern>files/$1/%02d${ending#*:}</${ending%:*}-path-pattern>"
    done
    echo "<tests>$(printf '<test verdict="%s"/>' "${@:2}")</tests></testset>"
}

# polygon FOLDER: a standard package, which holds one input and no answer.
polygon() {
    rm -rf "$1"
    put "$1/tests/01" '2 2\r\n' && put "$1/statements/english/problem.tex" 'Add.' && put "$1/files/gen.exe" ''
    put_script "$1/solutions/sum.sh" "$SUM"
    put_script "$1/files/rules.txt" "${VALIDATE/exit 42/exit 0}"
    put_script "$1/files/v.sh" '. "${0%/*}/rules.txt"'
    put_script "$1/files/check.sh" 'cmp -s "$2" "$3"'
    put_script "$1/files/gen.sh" 'printf "%s\r\n" "$1"'
    put_script "$1/files/many.sh" 'echo "$1 3" >3; echo "$1 4" >04'
    put "$1/files/v/01" '1 1\r\n' && put "$1/files/v/02" '10 1\r\n'
    put "$1/files/c/01" 'any' && put "$1/files/c/01.o" '5\r\n' && put "$1/files/c/01.a" '5\n'
    cat >"$1/problem.xml" <<XML
<problem revision="1" short-name="sum"><names><name language="english" value="Sum"/></names>
<statements><statement language="english" path="statements/english/problem.tex" type="application/x-tex"/></statements>
<judging input-file="" output-file=""><testset name="tests"><time-limit>5000</time-limit><test-count>4</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern><tests>
<test method="manual" sample="true"/><test method="generated" cmd='gen  "7 8"'/>
<test method="generated" cmd="many 5" from-file="3"/><test method="generated" cmd="many 5" from-file="4"/>
</tests></testset></judging>
<files><resources><file path="files/rules.txt"/></resources><executables>
<executable><source path="files/gen.sh"/><binary path="files/gen.exe"/></executable>
<executable><source path="files/many.sh"/></executable></executables></files>
<assets><checker type="testlib"><source path="files/check.sh"/>$(own_tests c ok)</checker>
<validators><validator><source path="files/v.sh"/>$(own_tests v valid invalid)</validator></validators>
<solutions><solution tag="main"><source path="solutions/sum.sh"/></solution></solutions></assets></problem>
XML
}

test_generated_tests_are_made_and_nothing_is_written() {
    polygon p && find p -type f | sort >before
    finds 0 ''
    same "$(cells 2,3 | grep input)" input,tests/0{1,2,3,4} input,files/v/0{1,2}
    put_script zero.sh 'echo 0'
    expect 1 dokubatch run p --keep kept -- sh zero.sh
    same "$(cat kept/*.in)" '2 2' '7 8' '5 3' '5 4'
    put_script table.sh 'read -r line; case $line in "2 2") echo 4 ;; "7 8") echo 15 ;; "5 3") echo 8 ;; "5 4") echo 9 ;; esac'
    expect 0 dokubatch run p -- sh table.sh
    expect 1 dokubatch stress p -- sh table.sh
    bsdtar -acf p.zip p
    expect 0 dokubatch judge p.zip
    same "$(cells 5 | xargs)" 'ok ok ok ok'
    same "$(find p -type f | sort)" "$(cat before)"
}

test_a_test_that_cannot_be_made_is_named_with_its_command() {
    polygon c/a && polygon c/b && polygon c/d && polygon c/e
    put_script c/a/files/gen.sh 'echo "no such size" >&2; exit 3'
    put_script c/b/solutions/sum.sh "${SUM/;/; [ \$a != 7 ] || exit 9;}"
    put_script c/d/files/many.sh 'echo "$1 3" >3' && sed -i "s/cmd='gen/cmd='none/" c/d/problem.xml
    expect 1 dokubatch verify c
    same "$(cells 1-4 | sed '/,ok$/d')" c/a,input,tests/02,failed c/b,answer,tests/02.a,failed c/d,input,tests/0{2,4},failed
    holds "$ERR" "the command 'gen  \"7 8\"' cannot make it: the generator gen.sh gave no input: exit status 3: no such size"
    holds "$ERR" "the main solution sum.sh cannot make it from 'gen  \"7 8\"', and gets runtime-error: exit status 9"
    holds "$ERR" 'has no executable of that name' && holds "$ERR" 'it writes no file named 4'
    expect 1 dokubatch judge c
    same "$(cells 2,5 | grep -c '^c/e/.*,ok$')" 4
}

test_an_interactor_writes_the_answers() {
    polygon p && put_script p/files/i.sh 'cat "$1"; read -r found; echo "sum $found" >"$2"'
    sed -i 's|<validators>|<interactor><source path="files/i.sh"/></interactor>&|' p/problem.xml
    sed -i 's/input-file="" output-file=""/input-file="in.txt" output-file="out.txt"/' p/problem.xml
    finds 0 ''
    expect 1 dokubatch run p -- echo 4
    same "$(cells 4 | xargs)" 'ok wrong-answer wrong-answer wrong-answer'
    put_script p/files/i.sh 'cat "$1"; read -r found; [[ $found =~ ^[0-9]+$ ]] && echo "$found" >"$2"'
    put_script p/files/check.sh true
    finds 0 checker,files/check.sh,warning
}

test_a_test_that_needs_a_missing_tool_is_skipped() {
    put languages.json '{"x": {"extensions": [".x"], "run": ["no-such-tool", "{source}"]}}'
    local program
    for program in files/gen solutions/sum; do
        polygon p && mv "p/$program.sh" "p/$program.x" && sed -i "s,$program.sh,$program.x," p/problem.xml
        put_script p/solutions/b.sh "$SUM"
        sed -i 's|</solutions>|<solution tag="accepted"><source path="solutions/b.sh"/></solution>&|' p/problem.xml
        expect 1 dokubatch verify p --languages languages.json
        lacks "$OUT" ,failed, && holds "$OUT" 'no-such-tool is not installed'
        expect 0 dokubatch verify p --languages languages.json --skip-missing
        expect 1 dokubatch judge p --languages languages.json
        holds "$OUT" not-judged
    done
}

test_crlf_reaches_programs_as_a_line_feed_and_the_digest_is_of_what_is_stored() {
    polygon p && put p/tests/01.a '4\r\n'
    put t/01.in '2 2\r\n' && put t/01.ans '4\r\n'
    expect 1 dokubatch run t -p external --digest -- true
    local digest
    digest=$(cells 1- | sed 's/.*,//')
    expect 0 dokubatch run p --include '*01' --digest -- sh -c 'grep -qx "2 2" && echo 4'
    same "$(cells 1- | sed 's/.*,//')" "$digest"
    need_landlock
    put_script p/solutions/sum.sh "cat $PWD/p/tests/01.a"
    expect 1 dokubatch judge p --include '*01'
}

test_each_part_is_checked_or_has_a_row() {
    each_finds polygon p <<'LIST'
input,files/v/01,failed|put files/v/01 '1  1\n'
input,files/v/02,failed|put files/v/02 '1 1\n'
checker,files/c/01.o,failed|put files/c/01.o '6\n'
package,tests/05,warning|put tests/05 '1 1\n'
package,solutions/other.sh,warning|cp solutions/{sum,other}.sh
package,statements/english/problem.tex,warning|rm -r statements
package,problem.xml:extra-tags,warning|sed -i 's,</solution>,<extra-tags/>&,' problem.xml
package,problem.xml:points,failed|sed -i 's,sample="true",& points="many",' problem.xml
package,problem.xml:time-limit,warning|sed -i 's,<time-limit>5000</time-limit>,,' problem.xml
package,solutions/sum.sh,warning|sed -i 's,sum.sh",& type="cobol.9",' problem.xml
package,files/c/01.o,warning|sed -i 's,"ok","crashed",' problem.xml
package,problem.xml:method,warning|sed -i 's,"manual","by hand",' problem.xml
package,problem.xml:pretests,warning|sed -i 's,</judging>,<testset name="pretests"/>&,' problem.xml
LIST
}

test_the_type_of_a_source_chooses_its_standard() {
    polygon p && sed -i 's|</solutions>|<solution tag="accepted"><source path="solutions/b.cpp" type="cpp.g++14"/></solution>&|' p/problem.xml
    put p/solutions/b.cpp '#include <cstdio>\nstatic_assert(__cplusplus == 201402, "");\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n'
    finds 0 ''
}
