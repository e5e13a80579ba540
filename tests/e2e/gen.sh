# shellcheck shell=bash

# Users regenerate their tests from a seed, so these bytes are a promise.
test_the_bytes_of_each_profile_are_fixed_and_legal() {
    local problem profile sum
    while read -r problem profile sum; do
        dokubatch gen -q -p "$problem" --profile "$profile" --seed 7 --files 20 --cases "$([[ $problem == ndoku ]] && echo 1 || echo 300)" -o "$problem-$profile"
        expect 0 dokubatch validate "$problem-$profile"
        same "$problem $profile $(cat "$problem-$profile"/*.in | cksum | cut -d' ' -f1)" "$problem $profile $sum"
    done <<'EOF'
meta-sudoku mixed 1697016400
meta-sudoku random 3400437145
meta-sudoku boundary 1764897982
meta-sudoku conflict 737188219
meta-sudoku unique 2268334513
meta-sudoku minimal 3298485272
ndoku mixed 345898383
ndoku random 3506907094
EOF
}

test_the_bytes_do_not_depend_on_threads_but_on_the_seed() {
    local gen=(dokubatch gen -q -p meta-sudoku --cases 40000)
    "${gen[@]}" -j 1 --inflate zlib --kernel popcount -o a.gz
    "${gen[@]}" -j 4 -o b.gz
    cmp a.gz b.gz
    gzip -dc a.gz | cmp - <("${gen[@]}")
    [[ $("${gen[@]}" --seed 2 | cksum) != "$("${gen[@]}" | cksum)" ]]
    expect 0 dokubatch solve --format files a.gz && same "$(cells 3)" 40000
}

test_writes_tables_and_archives_that_check() {
    dokubatch gen -q -p meta-sudoku --cases 200 --format csv -o a.csv
    dokubatch gen -q -p meta-sudoku --cases 200 --format csv --profile unique --clues 5 -o b.csv
    dokubatch gen -q -p ndoku --cases 200 --format csv -o c.csv
    dokubatch gen -q -p meta-sudoku --cases 5001 --files 2 -o d.zip
    same "$(head -qn 1 ./?.csv)" puzzle,k,answer puzzle,solution puzzle,k,answer
    expect 0 dokubatch check ./?.csv d.zip
    same "$(cells 3 | xargs)" '200 200 200 5000 1 5000 1'
}

test_refuses_what_cannot_be_made() {
    expect 2 dokubatch gen -p meta-sudoku --profile unique --clues 3 && holds "$ERR" 'needs at least 4'
    expect 2 dokubatch gen -p meta-sudoku --profile minimal --clues 7 && holds "$ERR" 'more than 6'
    expect 2 dokubatch gen -p meta-sudoku --clues 5 && holds "$ERR" 'takes no --clues'
    expect 2 dokubatch gen -p ndoku --profile boundary && holds "$ERR" 'no profile'
}
