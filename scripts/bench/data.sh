# shellcheck shell=bash
# The benchmark's data. `need NAME...` makes each NAME in the working folder, once, by calling make_NAME.
# In that function's name, a dot or a hyphen becomes an underscore.

FIRST_RELEASE=e522a1d
LAST_RELEASE=b6a1280

need() {
    local name
    for name; do
        [[ -e .made-$name ]] && continue
        echo "making $name" >&2
        rm -rf "$name"
        "make_${name//[.-]/_}" "$name"
        touch ".made-$name"
    done
}

# build_commit FILE COMMIT
build_commit() {
    rm -rf "$1.source" && mkdir "$1.source"
    git -C "$ROOT" archive "$2" | tar -xC "$1.source"
    make -s -C "$1.source" -j"$(nproc)" build/dokubatch >&2
    cp "$1.source/build/dokubatch" "$1"
    rm -r "$1.source"
}
make_first_release() { build_commit "$1" $FIRST_RELEASE; }
make_last_release() { build_commit "$1" $LAST_RELEASE; }

has_history() {
    git -C "$ROOT" cat-file -e "$FIRST_RELEASE" 2>/dev/null || ! echo 'A row against a release needs the history in git.' >&2
}

make_cases() { "${CC:-cc}" -O2 -D_GNU_SOURCE -I"$ROOT/src" -o "$1" "$ROOT/scripts/bench/cases.c"; }
make_contest() { "${CC:-cc}" -O3 -march=native -o "$1" "$ROOT/data/solutions/meta_sudoku.c"; }

make_1m_in() { need cases && ./cases 2 1000000 >"$1"; }
make_1m_in_gz() { need 1m.in && pigz <1m.in >"$1"; }
make_10m_in_gz() { need cases && ./cases 1 10000000 | pigz >"$1"; }
make_1m_ans_gz() { need 1m.in && dokubatch solve -q --format judge 1m.in | pigz >"$1"; }
make_10m_ans_gz() { need 10m.in.gz && dokubatch solve -q --format judge 10m.in.gz | pigz >"$1"; }
make_1m_mixed_in() { dokubatch gen -q -p meta-sudoku --cases 1000000 -o "$1"; }

make_2000() {
    need 10m.in.gz
    dokubatch pack -q 10m.in.gz -o "$1"
    rm "$1"/*.ans
    pigz "$1"/*.in
}

make_small_tests() { dokubatch gen -q -p meta-sudoku --profile random --cases 10 --files 2000 -o "$1"; }

one_case_files() {
    dokubatch gen -q -p ndoku --files "$2" -o "$1"
    find "$1" -name '*.ans' -delete
}
make_10k() { one_case_files "$1" 10000; }
make_20k() { one_case_files "$1" 20000; }
make_100k() { one_case_files "$1" 100000; }
make_10k_zip() { need 10k && bsdtar -acf "$1" 10k; }
make_100k_zip() { need 100k && bsdtar -acf "$1" 100k; }
make_100k_tar_gz() { need 100k && bsdtar -acf "$1" 100k; }
make_10k_pairs_tar_gz() { dokubatch gen -q -p ndoku --files 10000 -o "$1"; }
make_100k_pairs_tar_gz() { dokubatch gen -q -p ndoku --files 100000 -o "$1"; }

# In the form of the public datasets: no marks, and 0 for a blank.
make_5m_csv_gz() {
    dokubatch gen -q -p meta-sudoku --profile unique --cases 5000000 --format csv |
        tr -d '|' | tr . 0 | pigz >"$1"
}

make_pairs() { need 10m.in.gz && dokubatch pack -q 10m.in.gz -o "$1"; }
make_answers_first_tar_gz() { need pairs && tar -cf - pairs/*.ans pairs/*.in | pigz -1 >"$1"; }
make_answers_last_tar_gz() { need pairs && tar -cf - pairs/*.in pairs/*.ans | pigz -1 >"$1"; }

make_200() { need 1m.in && dokubatch pack -q 1m.in -o "$1"; }

solve_in_reverse() { printf '%s\n' "$@" | tac | dokubatch solve -q --files-from -; }
make_report_csv_gz() { need 2000 && dokubatch solve -q 2000 | pigz >"$1"; }
make_reversed_csv_gz() { need 2000 && solve_in_reverse 2000/* | pigz >"$1"; }
make_1m_report_csv_gz() { need 200 && dokubatch solve -q 200/*.in | pigz >"$1"; }
make_1m_reversed_csv_gz() { need 200 && solve_in_reverse 200/*.in | pigz >"$1"; }
