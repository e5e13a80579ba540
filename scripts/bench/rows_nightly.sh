# shellcheck shell=bash
# The rows for `nightly`.

make_100k_tests() { dokubatch gen -q -p ndoku --files 100000 -o "$1"; }
make_3_tests() { dokubatch gen -q -p meta-sudoku --files 3 -o "$1"; }

# A folder whose history has 2,999 nights, a day apart.
make_2999_nights() {
    need 3-tests
    dokubatch nightly "$1" check 3-tests
    seq -f '2020-01-01 +%g days' 2998 | date --utc --file - +%FT02:30:00Z,0,3,15000,0,0,0.012,0.015 >>"$1/history.csv"
}

# A night on three files takes milliseconds, so each round times fifty.
first_nights() {
    local night
    for night in {1..50}; do dokubatch nightly "first-nights/$night" check 3-tests; done
}

late_nights() {
    for _ in {1..50}; do dokubatch nightly late-nights check 3-tests; done
}

# For MEASURE: sets up the folders outside the timing.
seconds_of_nights() {
    rm -rf first-nights late-nights
    cp -r 2999-nights late-nights
    seconds "$1"
}

for command in check solve; do
    rm -rf nights-of-*
    WARM_UP=1 compare "nightly $command of 100,000 files without a change, against the command alone" 1.5 100k-tests \
        "dokubatch nightly nights-of-\$BUILD_NAME $command 100k-tests" \
        "dokubatch $command -q 100k-tests -o alone.csv.gz"
done
MEASURE=seconds_of_nights compare 'the 3,000th night, against the first' 2 2999-nights late_nights first_nights
