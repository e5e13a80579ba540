# shellcheck shell=bash

files_in() {
    (cd "$1" && find . -type f | cut -c3- | sort | xargs)
}

test_what_it_writes_is_legal_right_and_the_same_cases() {
    mkdir t
    random_input 10001 | sed 's/$/\r/; s/\./0/g' | gzip >t/large.in.gz
    put t/sub/boxes.in "$BOX$BOX" && put t/sub/table.csv 'k;puzzle\n3;1200000000000000\n'
    dokubatch solve -q t | cut -d, -f3- >expected
    local layout destination
    for layout in plain oj icpc; do
        for destination in "$layout" "$layout.zip" "$layout.tar.gz"; do
            expect 0 dokubatch pack t --layout "$layout" -o "$destination"
            expect 0 dokubatch validate "$destination"
            expect 0 dokubatch check "$destination"
            dokubatch solve -q "$destination" | cut -d, -f3- | cmp - expected
        done
        TZ=Asia/Tokyo dokubatch pack -q t --layout "$layout" -o again.zip -j 1 --inflate zlib
        cmp again.zip "$layout.zip"
        dokubatch pack -q t --layout "$layout" -o again.tar.gz -j 3
        cmp again.tar.gz "$layout.tar.gz"
    done
    same "$(files_in plain)" 'large-1.ans large-1.in large-2.ans large-2.in large-3.ans large-3.in sub/boxes-1.ans sub/boxes-1.in sub/boxes-2.ans sub/boxes-2.in sub/table.ans sub/table.in'
    [[ -f oj/sub-table.out && -f icpc/data/secret/sub-table.ans && -f icpc/problem.yaml ]]
    contestant <plain/large-2.in | cmp - plain/large-2.ans
    bsdtar -tf plain.zip >/dev/null
    tar -tzf plain.tar.gz >/dev/null
}

test_an_input_that_cannot_be_made_legal_is_left_out_whole() {
    put t/good.in "$ONE" && put t/empty.in 0 && put t/lower.in '2 ab cd'
    { random_input 6000 && echo '1 17 ................'; } >t/late.in
    random_input 100 | sed '52s/.*/17/' >t/clean.in
    expect 1 dokubatch pack t -o out
    holds "$ERR" 't/clean.in:52:1: found k = 17'
    same "$(files_in out)" 'good.ans good.in'
    holds "$ERR" 't/late.in:30002:3: found k = 17'
    holds "$ERR" '4 faults'
}

test_names_never_collide_nor_leave_the_destination() {
    put x "$ONE"
    local name
    for name in ../x.in /abs/x.in a/../../../x.in X.in x.in.gz x.in/y.in; do
        tar -rPf a.tar --transform "s|x|$name|" x
    done
    mkdir deep && put Makefile.in "$ONE"
    expect 0 dokubatch pack a.tar Makefile.in -o deep/out
    same "$(cd deep && find . -name '*.in' | sort | xargs)" './out/X_3.in ./out/abs/x.in ./out/test-Makefile_.in ./out/x.in ./out/x.in-y.in ./out/x_2.in ./out/x_4.in'
    expect 0 dokubatch check deep/out && holds "$ERR" '7 ok'
}

test_warns_of_each_changed_name_but_does_not_flood() {
    put t/plain.in "$ONE" && put t/sub/table.csv 'puzzle\n1200000000000000\n' && put t/two.in "$BOX$BOX"
    tar -cf t.tar -C t .
    expect 0 dokubatch pack t --layout oj -o flat && lacks "$ERR" warning
    expect 0 dokubatch pack t.tar -o from-tar && lacks "$ERR" warning
    expect 0 dokubatch pack - -o from-pipe <t/plain.in && lacks "$ERR" warning
    put t/a:b.in "$ONE" && put t/plain.txt "$ONE"
    expect 0 dokubatch pack t -o renamed
    holds "$ERR" 't/a:b.in: warning: written as a_b.in'
    holds "$ERR" 't/plain.txt: warning: written as plain_2.in'
    local i
    for i in {1..23}; do put "t/$i:.in" "$ONE"; done
    expect 0 dokubatch pack t -o many.zip
    same "$(grep -c 'written as' "$ERR")" 10
    holds "$ERR" 'warning: changed 15 more names'
}

test_a_folder_that_holds_anything_is_refused_and_a_failure_leaves_nothing() {
    put a.in "$ONE" && put full/.hidden x && mkdir empty
    expect 2 dokubatch pack a.in -o full && holds "$ERR" 'not empty'
    random_input 5000 >b.in
    (ulimit -f 10 && expect 2 dokubatch pack a.in b.in -o new && expect 2 dokubatch pack a.in b.in -o empty)
    same "$(find . | sort | xargs)" '. ./a.in ./b.in ./empty ./full ./full/.hidden'
    expect 0 dokubatch pack a.in -o empty/
    same "$(find empty | sort | xargs)" 'empty empty/a.ans empty/a.in'
}

test_carries_over_the_rest_of_an_icpc_package() {
    put p/problem.yaml 'name: Mine' && put p/data/sample/1.in '2 Z1 3F' && put p/data/sample/1.ans 'Z13F 3FZ1 Z13F 3FZ1'
    put p/data/secret/g/2.in "$BOX" && put p/data/secret/g/2.desc note && put p/data/invalid_input/3.in bad
    put p/submissions/accepted/a.in x && put p/output_validators/v/run '#!/bin/sh' && chmod +x p/output_validators/v/run
    tar -czf p.tgz p
    local source
    for source in p p.tgz; do
        expect 0 dokubatch pack "$source" --layout icpc -o "out-$source-"
        lacks "$ERR" warning
        same "$(files_in "out-$source-")" 'data/invalid_input/3.in data/sample/1.ans data/sample/1.in data/secret/g/2.ans data/secret/g/2.desc data/secret/g/2.in output_validators/v/run problem.yaml submissions/accepted/a.in'
        [[ -x out-$source-/output_validators/v/run && $(<"out-$source-/problem.yaml") == 'name: Mine' ]]
        expect 0 dokubatch check "out-$source-"
    done
    expect 0 dokubatch pack p/data/sample/1.in --layout icpc -o bare.zip
    holds "$ERR" 'the package has no checker'
}

test_an_output_that_is_named_for_another_format_gets_a_warning() {
    put_pair 1.in 1.ans
    local warning command
    while IFS='|' read -r warning command; do
        # shellcheck disable=SC2086 # it has several words
        expect 0 dokubatch $command
        same "$(sed -n 's/.*: warning: written as //; T; s/[,:].*//p' "$ERR")" "$warning"
    done <<'EOF'
CSV|solve 1.in -o r.parquet
CSV|check 1.in -o r.JSON
CSV compressed with gzip|solve 1.in -o r.jsonl.gz
CSV compressed with gzip|solve 1.in -o r.tar.gz
plain text|solve 1.in --format judge -o r.csv
plain text|gen -p ndoku -o g.csv
plain text|audit 1.in -o a.html
JSON|solve 1.in --stats s.csv
XML|check 1.in --junit j.json
HTML|audit 1.in --html a.pdf
a folder|pack 1.in -o p.csv
a folder|run 1.in --keep k.zip -- echo 24
|check 1.in -o r.csv.gz --stats s.json --junit j.xml
|audit 1.in -o a.txt --html a.htm --json a.json --leaks l.csv
|gen -p ndoku --format csv -o g.csv
|solve 1.in --format judge -o r.out
EOF
}
