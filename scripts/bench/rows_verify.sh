# shellcheck shell=bash
# verify on a whole contest: the first time, again, and after an edit.

# inversions FILE N BODY: a program for problem N, which asks for N more than the inversions of a list.
inversions() {
    cat >"$1" <<END
#include <iostream>
#include <vector>
int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n), tree(1001);
    for (int &x : a) std::cin >> x;
    long count = $2;
    $3
    std::cout << count << '\n';
}
END
}

# one_problem FOLDER N
one_problem() (
    local test by_tree='for (int x : a) {
        for (int i = 1000 - x; i > 0; i -= i & -i) count += tree[i];
        for (int i = 1001 - x; i <= 1000; i += i & -i) tree[i]++;
    }'
    mkdir -p "$1"/{problem_statement,data/{sample,secret},input_validators,submissions/{accepted,wrong_answer,time_limit_exceeded}}
    cd "$1" || return
    echo "name: Inversions $2" | tee problem.yaml >problem_statement/problem.tex
    echo 0.5 >.timelimit
    cat >input_validators/validate.cpp <<END
#include <iostream>
int main() {
    int n, x;
    if (!(std::cin >> n) || n < $2) return 43;
    for (; n > 0; n--)
        if (!(std::cin >> x) || x < 1 || x > 1000) return 43;
    return (std::cin >> std::ws).eof() ? 42 : 43;
}
END
    inversions submissions/accepted/tree.cpp "$2" "$by_tree"
    inversions submissions/wrong_answer/narrow.cpp "$2" "$by_tree count = (int)count;"
    inversions submissions/time_limit_exceeded/pairs.cpp "$2" \
        'for (int j = 0; j < n; j++) for (int i = 0; i < j; i++) count += a[i] > a[j];'
    cat >submissions/accepted/tree.py <<END
input()
tree, count = [0] * 1001, $2
for x in map(int, input().split()):
    i = 1000 - x
    while i > 0:
        count, i = count + tree[i], i - (i & -i)
    i = 1001 - x
    while i <= 1000:
        tree[i], i = tree[i] + 1, i + (i & -i)
print(count)
END
    g++ -O2 -o solver submissions/accepted/tree.cpp
    for test in sample/1 secret/{10..38}; do
        awk -v seed="$2${test#*/}" -v n=$((${test#*/} > 35 ? 150000 : ${test#*/} * 20)) \
            'BEGIN { srand(seed); print n; for (; n > 0; n--) printf "%d%s", 1 + rand() * 999, (n > 1 ? " " : "\n") }' >"data/$test.in"
        ./solver <"data/$test.in" >"data/$test.ans"
    done
    rm solver
)

make_ten_problems() {
    local i
    for i in {1..10}; do one_problem "$1/p$i" "$i"; done
}

# verify_in CACHE [PROGRAM]
verify_in() { XDG_CACHE_HOME=$PWD/$1-$BUILD_NAME "${2:-dokubatch}" verify -q ten-problems; }
verify_first() { rm -rf "first-$BUILD_NAME" && verify_in first "$@"; }

edit_solution() { echo "// $EPOCHREALTIME" >>ten-problems/p5/submissions/accepted/tree.cpp; }

# Equal numbers have no inversions, however many there are.
edit_test() {
    awk -v n=$((100 + RANDOM)) 'BEGIN { print n; for (; n > 1; n--) printf "7 "; print 7 }' >ten-problems/p5/data/secret/10.in
    echo 5 >ten-problems/p5/data/secret/10.ans
}

WARM_UP=1 compare 'verify ten problems again, against the first time' '0.05 (aim 0.01)' ten-problems \
    'verify_in again' verify_first
for edited in solution test; do
    WARM_UP=1 compare "verify them after one $edited is edited, against the first time" '0.1 (aim 0.03)' ten-problems \
        "edit_$edited && verify_in again" verify_first
done
if has_history; then
    compare 'verify them for the first time, against the last release' '1.1 (aim 0.7)' 'ten-problems last-release' \
        verify_first 'verify_first ./last-release'
fi
