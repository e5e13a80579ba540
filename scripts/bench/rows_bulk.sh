# shellcheck shell=bash
# The rows for each command on many cases or many files.

start_on_each() {
    local input
    for input in small-tests/*.in; do
        ./contest <"$input"
    done
}

solve='dokubatch solve -q'
one='10m.in.gz'

compare 'one gzip file to CSV, against igzip -t' 1.25 $one "$solve $one" "igzip -t $one"
compare 'one gzip file into cat, against igzip -t' '1.8 (aim 1.3)' $one "$solve $one | cat" "igzip -t $one"
compare 'one gzip file to judge format, against igzip -t' 1.1 $one "$solve --format judge $one" "igzip -t $one"
compare 'one gzip file with --inflate zlib, against pigz -t' 1.3 $one \
    "$solve --inflate zlib $one" "pigz -t $one"
compare '1 million cases to out.csv.gz, against a pipe through pigz -1' 1.0 1m.in.gz \
    "$solve 1m.in.gz -o out.csv.gz" "$solve 1m.in.gz | pigz -1 >out.csv.gz"
compare '1 million cases to judge format, against a contest solution behind gzip -dc' '' '1m.in.gz contest' \
    "$solve --format judge 1m.in.gz" 'gzip -dc 1m.in.gz | ./contest'
compare '2,000 gzip files, against igzip -t on every core' '1.45 (aim 1.3)' 2000 \
    "$solve 2000" 'on_every_core 2000 igzip -t'
compare '20,000 one-case files, against find and cat' 0.75 20k \
    "$solve 20k" 'find 20k -type f -exec cat {} +'
for archive in 100k.zip 100k.tar.gz; do
    compare "100,000 files in a ${archive#*.}, against bsdtar -xOf" 1.25 $archive \
        "$solve $archive" "bsdtar -xOf $archive"
done
if has_history; then
    compare '100,000 files in a tar.gz, against the first release' '1.0 (aim 0.8)' '100k.tar.gz first-release' \
        "$solve 100k.tar.gz" './first-release solve -q 100k.tar.gz'
fi
compare 'a table of 5 million rows, against pigz -t' 1.5 5m.csv.gz \
    "$solve 5m.csv.gz" 'pigz -t 5m.csv.gz'
compare 'check, against igzip -t on inputs and answers' 1.3 "$one 10m.ans.gz" \
    "dokubatch check -q $one" "igzip -t $one 10m.ans.gz"
compare 'gen of 1 million cases, against gzip -1 on its text' 1.0 1m-mixed.in \
    'dokubatch gen -q -p meta-sudoku --cases 1000000' 'gzip -1 <1m-mixed.in'
compare 'audit of 1 million cases in a gzip file, against solve' '8 (aim 5)' 1m.in.gz \
    'dokubatch audit -q 1m.in.gz' "$solve 1m.in.gz"
compare 'audit of 1 million cases, against solve --kernel popcount-scalar' 20 1m.in \
    'dokubatch audit -q 1m.in' "$solve --kernel popcount-scalar 1m.in"
compare 'run on 2,000 small tests, against a bash loop' 0.8 'small-tests contest' \
    'dokubatch run -q small-tests -- ./contest' start_on_each
compare 'diff of equal reports of 1 million rows, against gzip -t on both' 1.0 1m-report.csv.gz \
    'dokubatch diff -q 1m-report.csv.gz 1m-report.csv.gz' 'gzip -t 1m-report.csv.gz 1m-report.csv.gz'
compare 'diff of those with the files in another order' 1.0 '1m-report.csv.gz 1m-reversed.csv.gz' \
    'dokubatch diff -q 1m-report.csv.gz 1m-reversed.csv.gz' 'gzip -t 1m-report.csv.gz 1m-reversed.csv.gz'
