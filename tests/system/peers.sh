# shellcheck shell=bash
# With other people's programs: their interpreters, their compressors and their parsers.

test_python_and_java_solutions_pass_under_the_default_limits() {
    dokubatch gen -q -p ndoku --files 5 -o t
    cat >solution.py <<'EOF'
n, *rows = open(0).read().split()
n, box = int(n), "".join(rows)
for row in range(n * n):
    print((box * 2)[row % n * n + row // n:][:n * n])
EOF
    cat >Solution.java <<'EOF'
public class Solution {
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int n = in.nextInt();
        String box = "";
        while (in.hasNext())
            box += in.next();
        for (int row = 0; row < n * n; row++)
            System.out.println((box + box).substring(row % n * n + row / n).substring(0, n * n));
    }
}
EOF
    javac Solution.java
    expect 0 dokubatch run t -- python3 solution.py
    expect 0 dokubatch run t -- java Solution
}

test_reads_the_bgzf_of_htslib() {
    random_input 50000 >a.in
    bgzip -c a.in >a.bgz
    dokubatch solve -q --format judge a.in >expected
    dokubatch solve -q --format judge a.bgz | cmp - expected
    dokubatch solve -q --format judge a.bgz --inflate zlib | cmp - expected
}

test_other_parsers_open_our_reports_whatever_is_printed_or_named() {
    local name=$'t/a,"<&\x01\xff\n\xef\xbf\xbf]]>.in'
    put "$name" "$ONE"
    put printed "$(printf '€%.0s' {1..99})\\0\\x1b<"
    expect 1 dokubatch run t --junit j.xml --stats s.json -o r.csv -- cat printed
    same "$(xmllint --xpath 'count(/testsuites/testsuite/testcase/failure)' j.xml)" 1
    same "$(jq -r '.slowest | length' s.json)" 1
    dokubatch audit -q t --json - | jq -e '.problems."meta-sudoku".cases == 1'
    python3 - "$name" <<'EOF'
import csv, os, sys
(row,) = csv.DictReader(open("r.csv", encoding="utf-8", errors="surrogateescape", newline=""))
assert row["file"].encode("utf-8", "surrogateescape") == os.fsencode(sys.argv[1])
assert "€".encode() in row["message"].encode("utf-8")
EOF
    expect 0 dokubatch diff r.csv r.csv
    dokubatch pack -q t -o a.zip
    python3 -m zipfile -t a.zip
}

test_the_man_page_renders_without_a_warning() {
    dokubatch --man-page >dokubatch.1
    expect 0 man --warnings -l dokubatch.1
    holds "$OUT" 'EXIT STATUS'
    same "$(<"$ERR")" ''
}
