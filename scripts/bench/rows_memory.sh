# shellcheck shell=bash
# The table of memory. Each limit follows from those in docs/formats.md.

one='10m.in.gz'

memory 'solve, 1 million cases' 32 1m.in.gz solve 1m.in.gz
memory 'solve, 10 million cases' 32 $one solve $one
memory 'solve, a table of 5 million rows' 32 5m.csv.gz solve 5m.csv.gz
memory 'solve, 100,000 files in a zip' 113 100k.zip solve 100k.zip
memory 'check, 10 million cases' 64 10m.ans.gz check $one
memory 'check, 200,000 files in a tar.gz' 162 100k-pairs.tar.gz check 100k-pairs.tar.gz
for side in first last; do
    memory "check, a tar.gz of 220 MB of inputs, answers $side" 66 answers-$side.tar.gz \
        check answers-$side.tar.gz
done
memory 'audit, 1 million cases' 78 1m.in.gz audit 1m.in.gz
memory 'audit, 10 million cases' 490 $one audit $one
memory 'gen --distinct, 1 million cases' 78 '' gen -p meta-sudoku --profile random --cases 1000000 --distinct
memory 'gen --avoid, 1 million cases' 78 1m.in.gz gen -p meta-sudoku --profile random --cases 1000000 --avoid 1m.in.gz
memory 'gen with both, 1 million cases each' 124 1m.in.gz \
    gen -p meta-sudoku --profile random --cases 1000000 --distinct=class --avoid 1m.in.gz
memory 'diff, 10 million rows in another order' 64 'report.csv.gz reversed.csv.gz' \
    diff report.csv.gz reversed.csv.gz
