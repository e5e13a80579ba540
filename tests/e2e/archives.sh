# shellcheck shell=bash

make_every_layout() {
    put_pair t/icpc/data/secret/g/1.in t/icpc/data/secret/g/1.ans
    put t/icpc/data/secret/g/1.out wrong && put t/icpc/data/invalid_input/1.in wrong
    put_pair t/polygon/tests/01 t/polygon/tests/01.a
    put t/polygon/files/tests/01 wrong && put t/polygon/statements/example.01 "$ONE"
    put_pair t/bg/ndoku.01.in t/bg/ndoku.01.sol
    put_pair 't/oj/a b.IN' 't/oj/A B.Out' && gzip 't/oj/a b.IN'
    put_pair t/cms/input/input0.txt t/cms/output/output0.txt
    put_pair t/school/input.txt t/school/output.txt && gzip t/school/output.txt
    put_pair t/atcoder/in/x.txt t/atcoder/out/x.txt
    put_pair t/usaco/I.1 t/usaco/O.1
    put_pair t/coci/task.in.1a t/coci/task.out.1a
    put_pair t/ü/é.in t/ü/é.ans
    put t/README.md x && put t/a.out x && put t/__MACOSX/._1.in x
}

test_checks_every_layout_in_every_container() {
    make_every_layout
    expect 0 dokubatch check t
    same "$(cells 4 | uniq -c | xargs)" '10 ok'
    cells 1 | sort >expected
    local archive
    for archive in a.zip a.tar a.tar.gz a.tar.xz a.tar.bz2 a.tar.zst; do
        LC_ALL=C.UTF-8 bsdtar -acf "$archive" t
        mv "$archive" nameless
        expect 0 dokubatch check nameless -q
        cells 1 | sed 's|^nameless/||' | sort | cmp - expected
        expect 0 dokubatch solve -q < <(cat nameless)
        cells 1 | sed 's|^stdin/||' | sort | cmp - expected
        [[ ! -s $ERR ]]
    done
}

test_pairs_answers_in_any_stored_order_and_keeps_that_order() {
    random_input 200000 >1.in && dokubatch solve -q --format judge 1.in >1.ans
    put_pair 2.in 2.ans
    tar -czf first.tgz 1.ans 2.ans 2.in 1.in && tar -czf last.tgz 1.in 2.in 2.ans 1.ans
    expect 0 dokubatch check first.tgz last.tgz
    same "$(cells 1,3)" first.tgz/2.in,1 first.tgz/1.in,200000 last.tgz/1.in,200000 last.tgz/2.in,1
    TMPDIR=missing expect 0 dokubatch solve last.tgz
    TMPDIR=missing expect 2 dokubatch check last.tgz && holds "$ERR" 'cannot create a temporary file'
}

test_nests_four_deep_and_no_deeper() {
    put_pair 1.in 1.ans && gzip 1.in
    tar -czf inner.tgz 1.in.gz 1.ans && bsdtar -acf outer.zip inner.tgz && gzip -k outer.zip
    expect 0 dokubatch check outer.zip --include '*.in.gz'
    same "$(cells 1,4)" outer.zip/inner.tgz/1.in.gz,ok
    expect 1 dokubatch solve outer.zip.gz
    holds "$ERR" 'nested 5 deep'
}

test_follows_links_between_members() {
    put_pair t/a/1.in t/a/1.ans
    ln t/a/1.in t/hard.in && ln -s a/1.ans t/hard.ans && ln -s hard.in t/soft.in && ln -s b/1.ans t/soft.ans
    ln -s a t/b
    local archive
    for archive in a.tar a.zip; do
        bsdtar -acf "$archive" t
        expect 0 dokubatch check - < <(cat "$archive")
        same "$(cells 1 | sort | xargs)" 'stdin/t/a/1.in stdin/t/b/1.in stdin/t/hard.in stdin/t/soft.in'
        expect 0 dokubatch solve "$archive" && same "$(cells 6 | xargs)" '24 24 24 24'
    done
}

test_a_link_that_leads_nowhere_or_in_a_circle_is_a_fault() {
    put t/good.in "$ONE"
    ln -s nowhere t/1.in && ln -s 3.in t/2.in && ln -s 2.in t/3.in && ln -s "$PWD/t/good.in" t/4.in && ln -s . t/5
    tar --sort=name -cf a.tar t
    expect 1 dokubatch solve a.tar
    same "$(grep -o 'leads [a-z]*' "$ERR" | xargs)" 'leads nowhere leads in leads in leads out leads in'
    holds "$OUT" 'a.tar/t/good.in,1,meta-sudoku,0,12..|....|....|....,24,'
}

test_a_cut_archive_never_passes_and_what_is_left_is_reported() {
    put_pair 1.in 1.ans && put_pair 2.in 2.ans
    local archive size at command
    for archive in a.zip a.tar a.tar.gz a.tar.xz; do
        bsdtar -acf "$archive" 1.in 1.ans 2.in 2.ans
        size=$(stat -c %s "$archive")
        [[ $archive != a.tar ]] || size=$((4096 + 512))
        rm -rf cuts && mkdir cuts
        for ((at = 8; at < size; at += size > 1000 ? 56 : 3)); do
            head -c "$at" "$archive" >"cuts/$at"
        done
        [[ $archive != a.tar ]] || head -c 2048 a.tar >cuts/2048
        for command in solve check; do
            expect 1 dokubatch "$command" cuts/*
            same "$(grep -o '^cuts/[0-9]*' "$ERR" | sort -u)" "$(printf '%s\n' cuts/* | sort)"
        done
    done
    head -c -30 a.zip >cut.zip
    expect 1 dokubatch check cut.zip
    same "$(cells 1,4)" cut.zip/1.in,ok cut.zip/2.in,ok cut.zip,bad-input
}

test_a_zip_cut_after_a_zip_inside_it_is_not_taken_for_that_one() {
    put 1.in "$ONE" && bsdtar -acf inner.zip 1.in
    bsdtar --format zip --options zip:compression=store -cf outer.zip inner.zip 1.in
    head -c $(($(stat -c %s inner.zip) + 90)) outer.zip >cut.zip
    expect 1 dokubatch solve cut.zip
}

test_a_bad_checksum_is_a_fault_and_the_other_members_are_read() {
    put_pair 1.in 1.ans && put_pair 2.in 2.ans
    bsdtar --format zip --options zip:compression=store -cf a.zip 1.in 1.ans 2.in 2.ans
    sed '0,/^12\.\./s//13../' a.zip >bad.zip
    expect 1 dokubatch check bad.zip
    same "$(cells 1,4)" bad.zip/1.in,bad-input bad.zip/2.in,ok
    holds "$ERR" CRC
    tar -czf a.tgz 1.in 1.ans && flip a.tgz $(($(stat -c %s a.tgz) - 6))
    expect 1 dokubatch check a.tgz && holds "$ERR" 'a.tgz: found damaged gzip data'
    tar -cf a.tar 1.in && cat a.tar a.tar >twice.tar
    expect 1 dokubatch solve twice.tar && holds "$ERR" 'junk after the tar archive'
}

test_an_encrypted_member_is_a_fault() {
    put 1.in "$ONE"
    bsdtar --format zip --options zip:encryption=zipcrypt --passphrase secret -cf a.zip 1.in
    expect 1 dokubatch solve a.zip
    holds "$ERR" 'a.zip/1.in:1:1: found an encrypted member'
}

test_reads_other_compression_to_its_very_end() {
    put a.in "$ONE"
    local filter
    for filter in xz zstd bzip2; do
        bsdtar --format raw "--$filter" -cf whole a.in
        cat whole whole >twice && cat whole a.in >junk && head -c -3 whole >short
        expect 0 dokubatch solve twice && same "$(cells 6 | xargs)" '24 24'
        expect 1 dokubatch solve junk
        expect 1 dokubatch solve short
    done
}

test_reads_the_backslashes_of_powershell() {
    put_pair 'in\x.txt' 'out\x.txt'
    bsdtar -acf a.zip ./*.txt
    expect 0 dokubatch check a.zip
    same "$(cells 1,4)" a.zip/in/x.txt,ok
}

test_a_polygon_package_without_its_generated_tests_is_a_fault() {
    put_pair p/tests/01 p/tests/01.a
    announce() {
        put p/problem.xml "<problem><judging><testset name='pretests'><test-count>9</test-count></testset>
            <testset name = 'tests'><!-- <test-count>8</test-count> --><test-count>$1</test-count></testset></judging></problem>"
    }
    announce 3
    bsdtar -acf p.zip p
    expect 1 dokubatch check p && holds "$ERR" "p/problem.xml: found 1 of the package's tests, expected the 3"
    expect 1 dokubatch solve p.zip
    announce 1
    expect 0 dokubatch check p
    announce '<1'
    expect 1 dokubatch check p && holds "$ERR" 'p/problem.xml:2:' && holds "$ERR" 'cannot be read as XML'
}

test_an_archive_without_tests_is_exit_2() {
    put README.md x && bsdtar -acf a.zip README.md
    expect 2 dokubatch check a.zip && holds "$ERR" 'no test found'
}

test_of_members_with_one_name_the_last_counts_or_the_name_is_a_fault() {
    put_pair 1.in 1.ans && tar -cf a.tar 1.in 1.ans
    put 1.ans 25 && tar -rf a.tar .//./1.ans
    expect 1 dokubatch check a.tar
    same "$(cells 1,4)" a.tar/1.in,wrong-answer
    holds "$ERR" 'a.tar/1.ans: warning: the archive has this name more than once'
    expect 0 dokubatch solve a.tar
    expect 1 dokubatch check 1.in --answers a.tar && holds "$ERR" 'more than once'
    put 1.in '1 0 x' && tar -rf a.tar 1.in 1.in
    expect 1 dokubatch validate a.tar && same "$(cells 1,4)" a.tar/1.in,bad-input
    expect 1 dokubatch solve a.tar --format files -o report.csv && holds "$ERR" "a.tar: found the name '1.in' twice"
    expect 0 dokubatch diff report.csv report.csv
}

test_a_hard_link_keeps_what_its_target_held_then() {
    put_pair 1.in 1.ans && put 2.in "$ONE" && ln 1.ans 2.ans
    tar -cf a.tar 1.in 1.ans 2.in 2.ans 1.in
    rm 1.ans && put 1.ans 25 && tar -rf a.tar 1.ans
    expect 1 dokubatch check a.tar
    same "$(cells 1,4 | sort)" a.tar/1.in,wrong-answer a.tar/2.in,ok
}

test_a_member_under_a_link_is_a_fault() {
    put_pair d/1.in d/1.ans && ln -s d link && tar -cf a.tar d link
    put d/1.ans 25 && tar -rf a.tar link/1.ans
    expect 1 dokubatch check a.tar && holds "$ERR" "found the name 'link' for both a file and a folder"
}

test_links_to_folders_unfold_as_on_disk_and_within_a_limit() {
    local i j
    for i in {1..12}; do
        put "t/$i/1.in" "$ONE"
        for j in {1..12}; do ((i == j)) || ln -s "../$j" "t/$i/to$j"; done
    done
    tar -cf a.tar t
    expect 1 dokubatch solve a.tar --format files && holds "$ERR" 'repeat over 262,144 names'
    is_sanitized || { expect 1 dokubatch solve t && holds "$ERR" 't: found links to folders that repeat'; }
    rm -rf t/{5..12} t/*/to{5..12} && tar -cf a.tar t
    expect 1 dokubatch solve t --format files && cells 1,3 | sort >expected
    expect 1 dokubatch solve a.tar --format files && cells 1,3 | cut -d/ -f2- | sort | cmp - expected
}

test_every_byte_of_a_zip_or_a_7z_is_accounted_for() {
    put_pair 1.in 1.ans && put 2.in "$ONE" && put 2.ans 25
    local ending
    for ending in zip 7z; do
        bsdtar -acf "good.$ending" 1.* && bsdtar -acf "bad.$ending" 2.*
        cat "good.$ending" <(head -c 70000 /dev/zero) >padded
        expect 0 dokubatch check padded
        cat padded <(echo x) >junk && cat "good.$ending" "bad.$ending" >joined
        expect 1 dokubatch check junk joined
        same "$(cells 1,4)" junk/1.in,ok junk,bad-input joined/1.in,ok joined,bad-input
        holds "$ERR" "junk after the $ending archive"
    done
    cat 1.in good.zip >prefixed.zip
    expect 1 dokubatch check prefixed.zip
}

test_no_flipped_byte_of_a_zip_changes_a_case_unnoticed() {
    random_input 3 >1.in && bsdtar -acf whole.zip 1.in
    local at size options
    size=$(stat -c %s whole.zip)
    for ((at = 0; at < size; at++)); do
        cp whole.zip "flip-$at.zip" && flip "flip-$at.zip" "$at"
    done
    expect 0 dokubatch solve --format files 1.in && cells 4 >digest
    for options in --inflate=zlib --inflate=auto; do
        expect 1 dokubatch solve --format files "$options" flip-*
        same "$(grep ',$' "$OUT" | cut -d, -f4 | sort -u)" "$(<digest)"
    done
}

test_a_format_that_we_cannot_read_is_a_fault_that_names_it() {
    put_pair t/1.in t/1.ans
    local magic name
    while read -r magic name; do
        put t/more "${magic}rest"
        expect 1 dokubatch check t && holds "$ERR" "t/more: found $name"
        lacks "$ERR" damaged
    done <<'EOF'
Rar!\x1A\x07 a RAR archive
\x04\x22\x4D\x18 LZ4 compression
070707 a cpio archive
PK\x07\x08PK\x03\x04-------------------- one part of a multi-part zip
\x28\xB5\x2F\xFD\x00\x90\x01\x00\x00 zstd compression with a window of over 128 MiB
EOF
}

test_a_sparse_member_is_refused_before_it_fills_the_disk() {
    put_pair 1.in 1.ans && truncate -s 2G 1.ans && tar -Scf a.tar 1.in 1.ans
    (ulimit -f 40000 && expect 1 dokubatch check a.tar)
    holds "$ERR" 'a.tar/1.ans: found over 16 MiB of zero bytes'
}

test_an_icpc_package_has_tests_only_among_its_data() {
    put_pair p/data/sample/1.in p/data/sample/1.ans && put p/problem.yaml 'name: x'
    local name
    for name in data/sample/1.{in,ans}.{statement,download} data/secret/g/2.files/x.in data/bad/1.in \
        generators/1.in output_validator/run input_format_validators/1.in statement/1.in; do
        put "p/$name" x
    done
    tar -czf p.tgz p
    expect 0 dokubatch check -q p p.tgz && same "$(cells 1 && cat "$ERR")" p/data/sample/1.in p.tgz/p/data/sample/1.in
    expect 0 dokubatch solve -q p.tgz && same "$(cells 1 && cat "$ERR")" p.tgz/p/data/sample/1.in
    rm p/problem.yaml
    expect 1 dokubatch solve p && holds "$ERR" p/generators/1.in
}

test_the_threads_share_an_archive_and_keep_its_order() {
    mkdir t && dokubatch gen -q -p meta-sudoku --cases 500 --files 40 -o t/a
    dokubatch gen -q -p ndoku --files 400 -o t/b
    put t/a/17.in '1 0 x' && random_input 30000 >t/a/20.in
    bsdtar -acf t/a/inner.zip -C t b && bsdtar -acf a.zip t && bsdtar -acf a.7z t && echo junk >>a.zip
    local command threads
    for command in solve check; do
        expect 1 dokubatch "$command" a.zip a.7z a.zip -j 1 -o expected.csv
        for threads in 2 5; do
            expect 1 dokubatch "$command" a.zip a.7z a.zip -j "$threads"
            cmp "$OUT" expected.csv
        done
    done
    same "$(grep -c '^a.zip,' "$OUT") faults of the zip, $(grep -c ,ok, "$OUT") ok" "2 faults of the zip, $((3 * 838)) ok"
}

make_tests_of_every_form() {
    mkdir t
    random_input 40000 >t/long.in && dokubatch solve -q --format judge t/long.in >t/long.ans
    random_input 5000 >t/crlf.in && dokubatch solve -q --format judge t/crlf.in | sed 's/$/ \r/' >t/crlf.ans
    put_pair t/packed.in t/packed.ans && gzip t/packed.in t/packed.ans
    put t/bom.in "$ONE" && put t/bom.ans '\xEF\xBB\xBF24'
    dokubatch gen -q -p ndoku --files 3 -o t/boxes
    dokubatch gen -q -p meta-sudoku --cases 50 --format csv >t/table.csv
    put_pair p/tests/01 p/tests/01.a && put p/problem.xml '<test-count>1</test-count>'
    put_pair 1.in 1.ans && bsdtar -acf t/inner.zip 1.in 1.ans && put t/notes.txt 'no test'
}

test_check_inflates_a_tar_once_if_its_answers_are_right() {
    make_tests_of_every_form
    local order size
    for order in sort 'sort -r'; do
        find t p -type f | $order | tar -czf a.tgz -T -
        size=$(stat -c %s a.tgz)
        expect 0 dokubatch check a.tgz --stats stats.json
        same "$(cells 4 | uniq -c | xargs)" '10 ok'
        (($(grep -o '"bytes_read": [0-9]*' stats.json | cut -d' ' -f2) < size * 3 / 2))
    done
}

# A tar that is not compressed gets no previews, so it is the oracle.
test_check_says_the_same_of_a_tar_whether_or_not_it_is_compressed() {
    make_tests_of_every_form
    local name options
    for name in last extra short joined zeros none bad cut; do
        cp t/long.in "t/$name.in" && cp t/long.ans "t/$name.ans"
    done
    sed -i '$s/.*/999/' t/last.ans && echo 1 >>t/extra.ans && sed -i '$d' t/short.ans
    sed -i '1{N;s/\n//}' t/joined.ans && sed -i '1s/^/0/' t/zeros.ans && rm t/none.ans
    echo x >>t/bad.in && truncate -s 300000 t/cut.in
    mkdir plain packed && tar -cf plain/a t p && put 1.in '1 0 x' && tar -rf plain/a --transform 's|1|t/crlf|' 1.in
    gzip <plain/a >packed/a
    for options in -q --digest --failures --shard=1/2 '--exclude=l*'; do
        for name in plain packed; do
            (cd "$name" && dokubatch check a -q "$options" >out 2>err) || echo $? >>"$name/err"
        done
        diff plain/out packed/out
        diff plain/err packed/err
    done
    same "$(grep -c ,wrong-answer, plain/out) $(grep -c ,bad-input, plain/out)" '4 3'
}

test_validate_inflates_a_tar_once_if_its_inputs_are_legal() {
    dokubatch gen -q -p meta-sudoku --cases 5000 --files 20 -o t
    dokubatch gen -q -p ndoku --files 3 -o t/boxes
    gzip t/boxes/*.in
    put t/notes.txt 'no test'
    find t -type f | sort | tar -czf a.tgz -T -
    expect 0 dokubatch validate a.tgz --stats stats.json
    same "$(cells 4 | uniq -c | xargs)" '23 ok'
    (($(grep -o '"bytes_read": [0-9]*' stats.json | cut -d' ' -f2) < $(stat -c %s a.tgz) * 3 / 2))
}

test_validate_says_the_same_of_a_tar_whether_or_not_it_is_compressed() {
    make_tests_of_every_form
    local name options
    random_input 5000 >t/legal.in && cp t/legal.in t/replaced.in && cp t/legal.in t/unnamed
    { cat t/legal.in && echo; } >t/late.in && sed 's/$/\r/' t/legal.in >t/cr.in
    iconv -t UTF-16 t/legal.in >t/wide.in && gzip <t/legal.in | head -c -4 >t/cut.in.gz
    ln t/legal.in t/hard.in && ln -s legal.in t/soft.in && put t/empty.in ''
    mkdir plain packed && tar -cf plain/a t p && put 1.in '1 0 x' && tar -rf plain/a --transform 's|1|t/replaced|' 1.in
    gzip <plain/a >packed/a
    for options in --digest --shard=1/2 '--exclude=l*' --problem=ndoku -j1; do
        for name in plain packed; do
            (cd "$name" && dokubatch validate a -q "$options" --stats stats >out 2>err) || echo $? >>"$name/err"
            grep -E '^  "(files|cases|errors|.*right.*|bytes_inflated)"' "$name/stats" >>"$name/out"
        done
        diff plain/out packed/out
        diff plain/err packed/err
    done
    same "$(grep -cE '/(legal.in|unnamed|hard.in|soft.in),.*,ok,' packed/out)" 4
    same "$(grep -cE '/(replaced|late|cr|wide|cut|empty).in.*,bad-input,' packed/out)" 6
}

test_reads_small_members_of_every_tar_format_up_to_the_odd_one_and_beyond() {
    local long format names
    long=t/$(printf 'x%.0s' {1..90})/$(printf 'y%.0s' {1..30}).in
    names=(t/1.in t/2.in "$long" t/3.in t/é.in t/4.in)
    for format in "${names[@]}"; do put "$format" "$ONE"; done
    for format in gnu ustar posix; do
        tar --format "$format" --no-recursion -cf a.tar t "${names[@]}"
        expect 0 dokubatch solve a.tar
        same "$(cells 1,6)" "$(printf 'a.tar/%s,24\n' "${names[@]}")"
    done
    tar -cf a.tar t/{1..4}.in && flip a.tar 2050
    expect 1 dokubatch solve a.tar && same "$(cells 1 | xargs)" 'a.tar/t/1.in a.tar/t/2.in a.tar'
}

test_what_is_left_of_a_cut_member_does_not_depend_on_the_members_before_it() {
    random_input 50000 >1.in && random_input 9000 >2.in
    tar -cf - 1.in | head -c 700000 >alone.tar || true
    tar -cf - 2.in 1.in | head -c $((700000 + 512 + ($(stat -c %s 2.in) + 511) / 512 * 512)) >second.tar || true
    expect 1 dokubatch check alone.tar second.tar
    same "$(grep /1.in, "$OUT" | cut -d, -f3- | uniq -c | grep -c '^ *2 [0-9]\{5\},bad-input')" 1
}
