# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# The files and keys of the two ICPC formats. A grade follows from the specification and from the format's own tool.

# shellcheck source=tests/harness/healthy.sh
source "$ROOT/tests/harness/healthy.sh"

key() {
    printf '%s\n' "$@" >>problem.yaml
}

test_the_keys_of_the_legacy_format() {
    each_finds healthy_legacy p <<'LIST'
|key 'author: A and B' 'source: X' 'source_url: y' 'license: cc by-sa' 'keywords: a b' 'rights_owner:' 'limits: {code: 1, time_multiplier: 1.5}'
package,problem.yaml:colour,failed|key 'colour: red'
package,problem.yaml:memroy,failed|key 'limits: {memroy: 1}'
package,problem.yaml:credits,failed|key 'credits: A'
package,problem.yaml:time_limit,failed|key 'limits: {time_limit: 5}'
package,problem.yaml:memory,warning|key 'limits: {memory: "512"}'
package,problem.yaml:memory,warning|key 'limits: {memory: -1}'
package,problem.yaml:memory,failed|key 'limits: {memory: 1.5}'
package,problem.yaml:time_safety_margin,warning|key 'limits: {time_safety_margin: 0.5}'
package,problem.yaml:author,failed|key 'author: 12'
package,problem.yaml:source,failed|key 'source: no'
package,problem.yaml:keywords,failed|key 'keywords: [a]'
package,problem.yaml:keywords,failed|key 'keywords:'
package,problem.yaml:license,failed|key 'license: MIT' 'author: A'
package,problem.yaml:license,failed|key 'license: cc0'
package,problem.yaml:rights_owner,failed|key 'license: public domain' 'rights_owner: A'
package,problem.yaml:source_url,warning|key 'source_url: x'
package,problem.yaml:uuid,warning|key 'uuid: x'
package,problem.yaml:validation,failed|key 'validation: default score'
package,problem.yaml:grading,warning|key 'grading: {objective: min}'
package,data/testdata.yaml:on_reject,failed|put data/testdata.yaml 'on_reject: stop\n'
package,data/testdata.yaml:accept_score,failed|put data/testdata.yaml 'accept_score: 5\n'
package,data/testdata.yaml:colour,warning|put data/testdata.yaml 'colour: red\n'
package,data/testdata.yaml:input_validator_flags,failed|put data/testdata.yaml 'input_validator_flags: [a]\n'
package,domjudge-problem.ini:time_limit,warning|put domjudge-problem.ini 'name = Sum\ntime_limit = 2\n'
LIST
}

test_the_keys_of_the_newer_format() {
    each_finds healthy p <<'LIST'
|key 'credits: {authors: [A, {name: B, email: c}], translators: {de: D}}' 'source: [X, {name: Y, url: z}]' 'embargo_until: 2030-01-02'
|key 'languages: [bash]' 'allow_file_writing: true' 'keywords: [a]' 'version: "1.0"' 'type: [pass-fail]'
package,problem.yaml:author,failed|key 'author: A'
package,problem.yaml:writers,failed|key 'credits: {writers: A}'
package,problem.yaml:name,warning|key 'source: {url: x}'
package,problem.yaml:version,failed|key 'version: 1.0'
package,problem.yaml:embargo_until,failed|key 'embargo_until: soon'
package,problem.yaml:allow_file_writing,failed|key 'allow_file_writing: yes'
package,problem.yaml:verified,warning|key 'verified: by A'
package,problem.yaml:name,failed|key 'name: Sum'
package,problem.yaml:uuid,warning|sed -i /uuid/d problem.yaml
package,problem.yaml:time_limit,failed|sed -i 's/time_limit: 5/time_limit: 4.5/' problem.yaml
package,problem.yaml:validation_passes,failed|sed -i 's/time_limit: 5/validation_passes: 3/' problem.yaml
package,problem.yaml:problem_format_version,warning|sed -i s/2025-09/2023-07-draft/ problem.yaml && mv statement problem_statement && mkdir statement && mv problem_statement/* statement && rmdir problem_statement
solution,submissions/accepted/sum.sh,failed|key 'languages: [cpp]'
package,data/secret/test_group.yaml:output_validator_args,failed|put data/secret/test_group.yaml 'output_validator_args: [float_tolerance, 1e-6]\n'
package,data/secret/test_group.yaml:max_score,warning|put data/secret/test_group.yaml 'max_score: 100\n'
package,submissions/submissions.yaml:accepted,warning|put submissions/submissions.yaml 'accepted:\n'
package,submissions/submissions.yaml:secret/9,warning|put submissions/submissions.yaml 'accepted: {secret/9: {permitted: [AC]}}\n'
package,data/secret/test_group.yaml,warning|put data/secret/test_group.yaml ''
package,data/secret/test_group.yaml:v,warning|put data/secret/test_group.yaml 'input_validator_args: {v: [a]}\n'
package,problem.yaml:testers,warning|key 'credits: {testers: []}'
package,data/secret/1.yaml:hnit,failed|put data/secret/1.yaml 'hnit: x\n'
package,submissions/submissions.yaml:model_solution,failed|put submissions/submissions.yaml 'accepted: {model_solution: 1}\n'
LIST
}

test_a_key_of_the_other_format_is_honoured_and_its_row_names_the_judges() {
    healthy p && echo 'validator_flags: float_tolerance 1e-6' >>p/problem.yaml
    put_script p/submissions/accepted/real.sh 'read -r a b; echo $((a + b)).0'
    finds 1 package,problem.yaml:validator_flags,failed
    holds "$OUT" 'we read it, but BAPCtools'
    expect 0 dokubatch judge p
    healthy_legacy p && put p/data/test_group.yaml 'output_validator_args: [float_tolerance, "1e-6"]\n'
    put_script p/submissions/accepted/real.sh 'read -r a b; echo $((a + b)).0'
    finds 0 package,data/test_group.yaml,warning
    holds "$OUT" 'we read it, but problemtools and Kattis'
}

test_the_files_of_the_legacy_format() {
    each_finds healthy_legacy p <<'LIST'
|put README.md x && put .gitignore x && put data/gen.py x && put data/secret/1.desc x && put attachments/tool.py x && put input_validators/v.h x
package,problem_statement,failed|mv problem_statement/problem.en.tex problem_statement/problem.english.tex
package,problem_statement,failed package,statement,warning|mv problem_statement statement
package,problem_statement/problem.en.tex,failed|put problem.yaml '' && put problem_statement/problem.en.tex 'Add.\n'
package,problem_statement/problem.tex,warning|cp problem_statement/problem{.en,}.tex
package,data/invalid_input,failed|put data/invalid_input/1.in 'x\n'
package,data/bad,failed input,data/bad/1.in,failed|put data/bad/1.in '1 1\n'
package,data/secret,failed|gzip data/secret/1.in
package,data/secret/testdata.yml,warning|put data/secret/testdata.yml ''
package,data/secret/.gitkeep,warning|put data/secret/.gitkeep ''
package,data/secret/g,warning|mkdir data/secret/g
package,include/default,failed|put include/default/a.txt ''
package,include/klingon,warning|put include/klingon/a.txt ''
package,attachments/tools,warning|put attachments/tools/a.py ''
package,attachments/tools,warning|mkdir -p attachments/tools
package,input_validators/v.sh.bak,warning|cp input_validators/v.sh{,.bak}
package,input_validators/v.sh~,warning|cp input_validators/v.sh{,~}
package,input_validators/v.SH,warning|mv input_validators/v.{sh,SH}
package,output_validatrs,warning|put output_validatrs/c/c.sh ''
package,examples,warning|put examples/x/problem.yaml 'name: X\n'
package,tools,warning|healthy tools/examples/x && rm -r tools/examples/x/data/secret
package,submissions/accepted,warning|mv submissions/{accepted,correct} && echo '# @EXPECTED_RESULTS@: CORRECT' >>submissions/correct/sum.sh
package,submissions/rejected,warning|put_script submissions/rejected/none.sh true
package,submissions/accepted/sum.sh:code,failed|key 'limits: {code: 1}' && printf '#%1024s\n' '' >>submissions/accepted/sum.sh
package,data/secret/1.ans,failed|mv data/secret/1.ans .. && ln -s ../../../1.ans data/secret/
package,data/secret/1.hint,warning|ln -s "$PWD/problem.yaml" data/secret/1.hint
answer,data/secret/1.ans,warning|put data/secret/1.ans '3\r\n'
answer,data/secret/1.ans,warning|put data/secret/1.ans 3
LIST
}

test_flags_beside_a_grammar_are_a_warning() {
    healthy_legacy p
    (cd p && put input_validators/g.ctd 'EOF\n' && put data/testdata.yaml 'input_validator_flags: a\n')
    expect 1 dokubatch verify p
    holds "$OUT" 'problemtools gives these to a .ctd or .viva validator too'
}

test_the_files_of_the_newer_format() {
    each_finds healthy p <<'LIST'
|put solution/solution.en.tex x && put data/secret/.gitkeep '' && put data/secret/1.png x && put attachments/templates/c/a.c x && put include/default/a.txt x
|put data/sample/s.out '4\n' && put data/secret/1.in.statement 'x\n' && put data/secret/1.in.download 'x\n'
package,submissions/accepted/sum.sh:entrypoint,warning|put submissions/submissions.yaml 'accepted/sum.sh: {entrypoint: main.sh}\n'
|put submissions/submissions.yaml 'accepted/sum.sh: {entrypoint: sum.sh}\n'
package,problem.yaml:name,failed|put statement/problem.de.md 'Addiere.\n'
package,problem.yaml:name,failed|sed -i /name/d problem.yaml && put statement/problem.en.tex '\\problemname{Sum}\n'
package,problem.yaml:name,failed|sed -i 's/name: Sum/name: {en: Sum, de: Summe}/' problem.yaml
package,statement/problem.en.tex,warning|put statement/problem.en.tex ''
package,statement/problem.en.tex,warning|put statement/problem.en.tex '\\problemname{Product}\n'
answer,data/sample/s.out,failed|put data/sample/s.out '5\n'
package,data/sample/s.ans.statement,warning|put data/sample/s.ans.statement '4\n'
package,data/sample/s.interaction,warning|put data/sample/s.interaction '<2 2\n>4\n'
package,data/secret/3.yaml,warning|put data/secret/3.yaml ''
package,data/testdata.yaml,warning|put data/testdata.yaml ''
package,.timelimit,warning|put .timelimit 5
package,data/secret:groups,warning|mkdir data/secret/g && mv data/secret/1.* data/secret/g && put data/secret/g/test_group.yaml '{}'
package,output_visualizer,warning|put output_visualizer/v.py ''
package,output_validator/build,failed|put output_validator/build 'cp c run' && put_script output_validator/c "$CHECK"
package,generators/generators.yaml:secret,failed|put generators/generators.yaml 'data: {secret: {data: [{a: gen.py}, {b: {generate: gen.py, count: 2}}]}}\n'
|put generators/generators.yaml 'data: {sample: {data: {s: {in: x}, t: {interaction: y}}}, secret: {data: {a: {generate: gen.py, count: 4..=5}}}}\n'
LIST
}

test_a_transcript_has_a_mark_on_each_line() {
    healthy p && echo 'type: interactive' >>p/problem.yaml
    put_script p/output_validator/i.sh 'cat "$1"; read -r found; [ "$found" = "$(cat "$2")" ] && exit 42; exit 43'
    put p/data/sample/s.interaction '<2 2\n>4\n'
    finds 0 ''
    put p/data/sample/s.interaction '<2 2\n---\n>4\n'
    finds 1 package,data/sample/s.interaction,failed
    holds "$OUT" "line 2: found '---'"
}

# Every file of these two matters, so the report must show any of these changes.
with_everything() {
    with_checker "$CHECK" && output_test valid_output '2\n' && output_test invalid_output '3\n'
    put p/data/invalid_input/long.in '10 1\n' && put p/data/sample/s.out '4\n'
    put p/data/secret/test_group.yaml 'full_feedback: false\n' && put p/data/secret/1.yaml 'hint: small\n'
    put_script p/submissions/rejected/digit.sh 'read -r a b; echo $(((a + b) % 10))'
    put p/submissions/submissions.yaml 'rejected: {message: not the sum}\n'
}

legacy_with_everything() {
    healthy_legacy p && echo 'validation: custom' >>p/problem.yaml && put_script p/output_validators/c.sh "$CHECK"
    put p/data/testdata.yaml 'on_reject: continue\n' && put p/domjudge-problem.ini 'points = 1\n'
    put_script p/submissions/wrong_answer/digit.sh 'read -r a b; echo $(((a + b) % 10))'
}

# change NUMBER FILE
change() {
    case $1 in
    0) rm "$2" ;;
    1) mv "$2" "$2.old" ;;
    2) mv "$2" "$(dirname "$2")/x$(basename "$2")" ;;
    3) mkdir p/spare && mv "$2" p/spare/ ;;
    4) : >"$2" ;;
    *) put "$2" '\xFE{ junk: [\n' ;;
    esac
}

test_no_change_to_a_file_that_matters_leaves_the_report_as_it_was() {
    local make file files kind
    RANDOM=29
    for make in with_everything legacy_with_everything; do
        "$make" && finds 0 ''
        expect 0 dokubatch verify p --digest && cells 2-4,7 >before
        mapfile -t files < <(find p -type f | sort)
        for file in "${files[@]}"; do
            kind=$((RANDOM % 6))
            # A sample's .out may be left out, a wrong output may be any, and a jury's program may have any name.
            case $file:$kind in
            */s.out:0 | */invalid_output/t.out:[45] | */invalid_input/*:[45] | *validator*:2) kind=1 ;;
            esac
            "$make" && change "$kind" "$file"
            dokubatch verify -q p --digest >"$OUT" 2>"$ERR" || true
            [[ $(cells 2-4,7) != "$(<before)" ]] || fail "change $kind of $file goes unseen"
        done
    done
}

in_utf16() {
    iconv -t UTF-16 "$1" >wide && mv wide "$1"
}

test_what_we_can_read_and_judges_cannot() {
    each_finds healthy_legacy p <<'LIST'
package,problem.yaml:encoding,failed|in_utf16 problem.yaml
package,data/testdata.yaml:encoding,failed|put data/testdata.yaml 'on_reject: break\n' && in_utf16 data/testdata.yaml
package,.timelimit:encoding,warning|in_utf16 .timelimit
package,problem_statement/problem.sv.tex,warning|mkdir problem_statement/problem.sv.tex
LIST
    each_finds healthy p <<'LIST'
package,problem.yaml:encoding,failed|in_utf16 problem.yaml
package,submissions/submissions.yaml,warning|mkdir submissions/submissions.yaml
LIST
}
