# shellcheck shell=bash
# An archive means what its unpacked folder means, whichever program has packed it.

STEMS=(1 2 01 a A 'a b' -x 'é' $'\xff\xfe' $'\xfe\xff' 'x,"y' "$(printf 'n%.0s' {1..150})")
FOLDERS=(t t t/d t/d/e t/D 't/f g' $'t/\xe9')

# Each sets a variable: a subshell would not carry on the seeded sequence.
pick_folder() { folder=${FOLDERS[RANDOM % ${#FOLDERS[@]}]} && mkdir -p "$folder"; }
pick_stem() { pick_folder && stem=$folder/${STEMS[RANDOM % ${#STEMS[@]}]} && rm -rf "$stem".*; }

add_something() {
    local stem folder earlier=${last:-t/none}
    pick_stem
    case $((RANDOM % 12)) in
    0) put "$stem.in" "$ONE" ;;
    1) put "$stem.ans" 24 ;;
    2) put "$stem.in" "$ONE" && put "$stem.ans" 25 ;;
    3) put "$stem.in" '1 0 x' && put "$stem.ans" 24 ;;
    4) put "$stem.in" "$BOX" && put "$stem.out" "$BOX_ANSWER" && gzip -n "$stem.in" ;;
    5) ln -sr "$earlier.in" "$stem.in" && ln -sr "$earlier.ans" "$stem.ans" ;;
    6) [[ ! -f $earlier.in || -L $earlier.in ]] || { ln "$earlier.in" "$stem.in" && put "$stem.ans" 24; } ;;
    7) pick_folder && ln -sr "$folder" "$stem.link" ;;
    8) put_pair ../inner/1.in ../inner/1.ans && bsdtar -C ../inner -acf "$stem.${NESTED[RANDOM % 3]}" . ;;
    *) put_pair "$stem.in" "$stem.ans" && last=$stem ;;
    esac
}
NESTED=(zip tar.gz 7z)

grow_tree() {
    local count
    for ((count = $1; count > 0; count--)); do add_something; done
}

# verdicts COMMAND PATH: the exit status, and each file's row without its message.
verdicts() {
    local status=0
    dokubatch "$1" "$2" -o ../report.csv 2>"$ERR" || status=$?
    echo "exit $status"
    ((status == 2)) || tail -n +2 ../report.csv | sed -E "s|^(\"?)$2/|\1|; s/,(ok|wrong-answer|no-input|no-answer|bad-input),.*/,\1/" | sort
}

agrees() {
    local command
    for command in check validate; do
        verdicts "$command" unpacked >../expected
        verdicts "$command" "$1" | diff ../expected - >../difference ||
            fail "seed $seed, $command, $2: $(cat ../difference "$ERR")"
    done
    # solve reads a tar only once, so for it a repeated name may be a fault.
    dokubatch solve "$1" --format files -o ../report.csv 2>"$ERR" || true
    [[ ! -s ../report.csv ]] || expect 0 dokubatch diff ../report.csv ../report.csv
    rm -rf unpacked "$1" && mkdir unpacked
}

test_random_trees_give_the_verdicts_of_their_unpacked_folders() {
    local seed tar format last
    for seed in {1..40}; do
        RANDOM=$seed last=
        rm -rf t unpacked && mkdir unpacked
        put_pair t/0.in t/0.ans && grow_tree 12
        zip -qry a.zip t
        bsdtar -xf a.zip -C unpacked # unzip would drop the byte 0xFF from a name
        agrees a.zip zip
        bsdtar -acf a.zip t 2>/dev/null
        bsdtar -xf a.zip -C unpacked
        agrees a.zip 'bsdtar zip'
        mv t whole && cp -a whole t && find t -depth -name '*[! -~]*' -exec rm -rf {} + # 7z needs names in UTF-8
        7z a -snl a.7z t >/dev/null
        cp -a t unpacked/
        agrees a.7z 7z
        rm -rf t && mv whole t

        tar -cf gnu.tar t
        tar --format=pax -cf pax.tar ./t
        bsdtar -cf bsd.tar t 2>/dev/null
        grow_tree 5
        for format in gnu pax bsd; do
            tar=tar && [[ $format != bsd ]] || tar=bsdtar
            "$tar" -rf "$format.tar" t 2>/dev/null
            tar -xf "$format.tar" -C unpacked 2>/dev/null
            gzip "$format.tar"
            agrees "$format.tar.gz" "$format tar"
        done
    done
}

test_each_way_of_zipping_is_read_or_named() {
    random_input 3000 >1.in && dokubatch solve -q --format judge 1.in >1.ans
    local method
    for method in Copy Deflate BZip2 LZMA PPMd; do
        7z a -tzip -mm="$method" "$method.zip" 1.in 1.ans >/dev/null
    done
    for method in LZMA LZMA2 PPMd BZip2 Copy; do
        7z a -m0="$method" "$method.7z" 1.in 1.ans >/dev/null
    done
    zip -q -fz wide.zip 1.in 1.ans && zip -q - 1.in 1.ans | cat >piped.zip && zip -q -s 10m one-part.zip 1.in 1.ans
    zip -q commented.zip 1.in 1.ans && head -c 65535 /dev/zero | tr '\0' c >comment
    truncate -s -2 commented.zip && cat <(printf '\xff\xff') comment >>commented.zip
    expect 0 dokubatch check ./*.zip ./*.7z && holds "$ERR" '14 ok'

    local cause arguments
    zstd -q --train -B1000 1.in --maxdict=2000 -o dictionary
    while IFS='|' read -r cause arguments; do
        rm -rf t && put_pair t/0.in t/0.ans && random_input 30000 >big.in
        eval "$arguments" >/dev/null
        expect 1 dokubatch solve t && holds "$ERR" "$cause"
        lacks "$ERR" damaged
    done <<'EOF'
Deflate64|7z a -tzip -mm=Deflate64 t/a.zip big.in
t/a.z01: found one part of a multi-part zip|zip -q -s 64k t/a.zip big.in
t/a.zip: found one part of a multi-part zip|zip -q -s 64k t/a.zip big.in
multi-part 7z|7z a -v64k t/a.7z big.in
encrypted member|7z a -psecret t/a.7z big.in
encrypted 7z archive|7z a -psecret -mhe t/a.7z big.in
encrypted member|7z a -tzip -mem=AES256 -psecret t/a.zip big.in
cannot read|7z a -m0=Deflate64 t/a.7z big.in
cannot read|7z a -m0=Deflate64 t/a.7z big.in t/0.in
cannot read|7z a -m0=PPMd -mf=BCJ t/a.7z big.in t/0.in
cannot read|7z a -m0=Copy -mf=Delta:4 t/a.7z big.in
cannot read|7z a -m0=BZip2 -mf=ARM t/a.7z big.in
cannot read|zstd -q -D dictionary big.in -o t/a.zst
window of over 128 MiB|zstd -q --long=30 <big.in -o t/a.zst
EOF
}

# These two zip t/ into the file $1, or to standard output if that is "-".
zip_with_python() {
    python3 - "$@" <<'EOF'
import os, sys, zipfile
path, method, style = sys.argv[1:]
out = sys.stdout.buffer if path == "-" else path
with zipfile.ZipFile(out, "w", getattr(zipfile, "ZIP_" + method)) as archive:
    for folder, _, files in sorted(os.walk("t")):
        for name in [folder] + sorted(f"{folder}/{file}" for file in files):
            member = zipfile.ZipInfo.from_file(name)
            member.compress_type = archive.compression
            if style == "dos":  # no Unix mode, and only an attribute marks a folder
                member.create_system, member.external_attr = 0, 0x10 if name == folder else 0x20
                member.filename = member.filename.rstrip("/")
            with archive.open(member, "w", force_zip64=style == "zip64") as data:
                data.write(b"" if name == folder else open(name, "rb").read())
EOF
}

zip_with_perl() {
    perl -MIO::Compress::Zip=:all -e 'my ($path, $method, $wide) = splice @ARGV, 0, 3;
        zip(\@ARGV, $path, Method => $method, Zip64 => $wide, Stream => $path eq "-") or die $ZipError' "$@" t/*.* t/d/*
}

# Prints a command for each way of zipping t/, which writes to $to: a file's name, or "-".
list_zip_writers() {
    local method style
    for method in store deflate bzip2; do
        for style in '' -k -X -D -1; do echo "zip -qr -Z $method $style \$to t"; done
        echo "[[ \$to == - ]] || zip -qr -Z $method -fz \$to t" # to a pipe, it writes a broken zip
    done
    echo "zip -qr -fd \$to t"
    for method in Copy Deflate BZip2 LZMA LZMA:eos=off PPMd XZ; do
        echo "[[ \$to == - ]] || 7z a -tzip -mm=$method \$to t >/dev/null"
    done
    for method in store deflate; do
        for style in '' ,zip64; do echo "bsdtar --format zip --options zip:compression=$method$style -cf \$to t"; done
    done
    for method in STORED DEFLATED BZIP2 LZMA; do
        for style in unix dos zip64; do echo "zip_with_python \$to $method $style"; done
    done
    for method in 0 8 12; do
        for style in 0 1; do echo "zip_with_perl \$to $method $style"; done
    done
    for style in '' 0; do
        echo "if [[ \$to == - ]]; then jar cM$style t; else jar cfM$style \$to t; fi"
        echo "git -C t archive --format=zip --prefix=t/ ${style:+-0} \$TREE >\${to/#-//dev/stdout}"
    done
}

# Fills zips/ with a zip of t/ from each writer, to a file and to a pipe. ../writers has their commands.
make_zips_of_every_writer() {
    mkdir zips && put_pair t/d/2.in t/d/2.ans && put t/d/3.in "$ONE" && : >t/d/3.ans
    random_input 30000 >t/1.in && dokubatch solve -q --format judge t/1.in >t/1.ans
    truncate -s 256K t/1.ans && sed -i 's/\x0/ /g' t/1.ans # it ends exactly where a buffer of libarchive does
    export GIT_DIR=$PWD/../git TREE
    git init -q --bare && TREE=$(cd t && git --work-tree=. add . && git write-tree)
    local writer to number=0
    list_zip_writers >../writers
    while IFS= read -r writer; do
        number=$((number + 1))
        # shellcheck disable=SC2034 # the writer's command uses it
        for to in "zips/$number.zip" -; do
            eval "$writer" </dev/null | cat >"zips/$number-piped.zip"
        done
    done <../writers
    unset GIT_DIR
    find zips -empty -delete
    (($(find zips -type f | wc -l) > 90))
}

writer_of() {
    echo "$1, from: $(sed -n "${1//[^0-9]/}p" ../writers)"
}

test_a_zip_of_any_writer_gives_the_verdicts_of_its_folder() {
    make_zips_of_every_writer
    local zip
    expect 1 dokubatch check t && cells 1- | sort >../expected
    for zip in zips/*; do
        expect 1 dokubatch check "$zip"
        cells 1- | sed "s|^$zip/||" | tr '[:upper:]' '[:lower:]' | sort | diff ../expected - || fail "$(writer_of "$zip")"
        expect 1 dokubatch check - < <(cat "$zip")
        holds "$ERR" '2 ok, 1 wrong-answer;'
    done
}

test_a_zip_that_a_release_read_gives_the_same_report() {
    # shellcheck source=tests/system/compatibility.sh
    source "$ROOT/tests/system/compatibility.sh"
    make_zips_of_every_writer
    local commit zip compared
    for commit in "${RELEASES[@]}"; do
        need_release "$commit"
        compared=0
        for zip in zips/*; do
            expect 1 released check "$zip"
            [[ $(cells 4 | sort | xargs) == 'ok ok wrong-answer' ]] || continue
            cp "$OUT" ../released
            expect 1 dokubatch check "$zip"
            diff ../released "$OUT" || fail "$commit, $(writer_of "$zip")"
            compared=$((compared + 1))
        done
        ((compared > 70)) || fail "$commit read only $compared zips"
    done
}

test_other_programs_read_the_zips_that_we_write() {
    dokubatch gen -q -p meta-sudoku --files 3 -o few.zip
    dokubatch gen -q -p meta-sudoku --files 3 -o few
    dokubatch gen -q -p ndoku --files 33000 -o many.zip # more members than 16 bits can count
    local archive
    for archive in few.zip many.zip; do
        unzip -qt "$archive"
        7z t "$archive" >/dev/null
        python3 -m zipfile -t "$archive"
        expect 0 dokubatch check "$archive"
    done
    holds "$ERR" '33,000 ok'
    mkdir unpacked && bsdtar -xf - -C unpacked < <(cat few.zip)
    diff -r few unpacked
}

peak_kib() {
    dokubatch "$@" -q -j 2 -o /dev/null --stats stats.json 2>/dev/null || (($? == 1))
    json_value stats.json peak_rss_kib
}

test_long_and_repeated_names_stay_within_the_limits() {
    python3 - <<'EOF'
import io, tarfile
def write(path, names):
    with tarfile.open(path, "w:gz", compresslevel=1) as tar:
        for name in names:
            member = tarfile.TarInfo(name)
            member.size = 8
            tar.addfile(member, io.BytesIO(b"2\nZ1\n3F\n"))
write("long.tgz", (f"{i}/{'a/' * 1500}1.in" for i in range(10000)))
write("same.tgz", ["1.in", "1.ans"] * 8000)
write("alike.tgz", (f"{i:07b}".replace("0", "a").replace("1", "A") + ".in" for i in range(100)))
write("too-long.tgz", ["a/" * 3000 + "1.in"])
EOF
    (($(peak_kib check long.tgz) < 64 * 1024 + 10000 * (512 + 3010) / 1024))
    expect 1 dokubatch check same.tgz && same "$(cells 1) $(grep -c warning "$ERR")" 'same.tgz/1.in 2'
    expect 1 dokubatch solve alike.tgz && holds "$ERR" 'over 64 names that differ'
    expect 1 dokubatch solve too-long.tgz && holds "$ERR" 'a name of over 4 KiB'
}
