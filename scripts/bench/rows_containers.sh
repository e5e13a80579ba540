# shellcheck shell=bash
# The benchmark's rows for ordinary tests in a zip or a tar.gz, and for a real file as the output.

make_inputs_zip() { need pairs && zip -q "$1" pairs/*.in; }
make_pairs_zip() { need pairs && zip -qr "$1" pairs; }
make_pairs_tar_gz() { need pairs && tar -cf - pairs | pigz >"$1"; }
make_inputs_csv() { need inputs.zip && dokubatch solve -q inputs.zip -o "$1"; }
make_10m_csv() { need 10m.in.gz && dokubatch solve -q 10m.in.gz -o "$1"; }

# For MEASURE: neither side pays for removing what the other wrote.
seconds_to_new_file() {
    rm -f out.csv
    seconds "$1"
}

compare 'solve a zip of 2,000 tests, against igzip -t on the same text' '0.95 (aim 0.8)' \
    'inputs.zip 10m.in.gz' 'dokubatch solve -q inputs.zip' 'igzip -t 10m.in.gz'
compare 'solve that zip into cat, against igzip -t on the same text' '1.4 (aim 1.2)' \
    'inputs.zip 10m.in.gz' 'dokubatch solve -q inputs.zip | cat' 'igzip -t 10m.in.gz'
MEASURE=seconds_to_new_file compare 'solve that zip to disk, against solve and then dd conv=fsync of the result' \
    '1.0 (aim 0.8)' 'inputs.zip inputs.csv' 'dokubatch solve -q inputs.zip -o out.csv' \
    'dokubatch solve -q inputs.zip && dd if=inputs.csv of=out.csv bs=1M conv=fsync status=none'
compare 'check that zip with its answers, against igzip -t on a tar.gz' 1.25 'pairs.zip pairs.tar.gz' \
    'dokubatch check -q pairs.zip' 'igzip -t pairs.tar.gz'
compare 'validate that zip, against igzip -t on the same text' 1.15 'inputs.zip 10m.in.gz' \
    'dokubatch validate -q inputs.zip' 'igzip -t 10m.in.gz'
compare 'check that tar.gz, against igzip -t' '1.6 (aim 1.2)' pairs.tar.gz \
    'dokubatch check -q pairs.tar.gz' 'igzip -t pairs.tar.gz'
compare 'validate that tar.gz, against igzip -t' '1.5 (aim 1.2)' pairs.tar.gz \
    'dokubatch validate -q pairs.tar.gz' 'igzip -t pairs.tar.gz'
compare 'pack 200 files to a zip, against zip -1' 1.2 200 \
    'dokubatch pack -q 200 -o ours.zip' 'zip -1 -qr - 200 >theirs.zip'
if [[ ! $AGAINST ]] && ((ROUNDS > 0)) && is_chosen 'pack 200 files to a zip, against zip -1'; then
    stat -c %s ours.zip theirs.zip | xargs | awk '{ printf "| the size of that zip, against theirs | %.2f | | | | | 1.05 |\n", $1 / $2 }'
fi
MEASURE=seconds_to_new_file compare 'one gzip file to a CSV file on disk, against dd conv=fsync of it' '' \
    '10m.in.gz 10m.csv' 'dokubatch solve -q 10m.in.gz -o out.csv' \
    'dd if=10m.csv of=out.csv bs=1M conv=fsync status=none'
