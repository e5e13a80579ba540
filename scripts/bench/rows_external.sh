# shellcheck shell=bash
# Problems that are not ours: many small tests, one huge test, and many packages.

COPIER='#include <unistd.h>
int main(void) { static char b[1 << 16]; for (long n; (n = read(0, b, sizeof b)) > 0;) if (write(1, b, n) != n) return 1; }'

make_copier() { cc -O2 -x c -o "$1" - <<<"$COPIER"; }
make_copier_source() { mkdir "$1" && echo "$COPIER" >"$1/copier.c"; }

# small_tests FOLDER COUNT
small_tests() {
    local i
    mkdir -p "$1"
    for ((i = 1; i <= $2; i++)); do
        echo "$i $((i * i))" >"$1/$i.in"
        echo "$i $((i * i))" >"$1/$i.ans"
    done
}

make_2000_small() { small_tests "$1" 2000; }

# The input has other white space than the answer, so that every token is compared.
make_huge_test() {
    mkdir "$1"
    seq 100000000 120000000 >"$1/1.ans"
    tr '\n' ' ' <"$1/1.ans" >"$1/1.in"
}

# packages FOLDER COUNT
packages() {
    local i
    for ((i = 1; i <= $2; i++)); do
        small_tests "$1/$i/data/secret" 5
        mkdir -p "$1/$i/submissions/accepted"
        echo "name: Copy $i" >"$1/$i/problem.yaml"
        echo "exec cat # $i" >"$1/$i/submissions/accepted/copy.sh"
    done
}

make_20_packages() { packages "$1" 20; }
make_200_packages() { packages "$1" 200; }

# one_package FOLDER TESTS
one_package() {
    small_tests "$1/data/secret" "$2"
    mkdir -p "$1"/{submissions,problem_statement,input_validators} && make_copier_source "$1/submissions/accepted"
    echo 'name: Copy' | tee "$1/problem.yaml" >"$1/problem_statement/problem.tex"
    echo 1 >"$1/.timelimit"
    cat >"$1/input_validators/validate.c" <<'END'
#include <stdio.h>
int main(void) { long a, b; return scanf("%ld %ld ", &a, &b) == 2 && a * a == b && getchar() == EOF ? 42 : 43; }
END
}

make_package1000() { one_package "$1" 1000; }
make_package10000() { one_package "$1" 10000; }

run_and_cmp_each() {
    local input
    for input in 2000-small/*.in; do
        ./copier <"$input" >copied && cmp -s copied "${input%.in}.ans" || return
    done
}

compare 'run on 2,000 small external tests, against a bash loop with cmp' 0.6 'copier 2000-small' \
    'dokubatch run -q -p external 2000-small -- ./copier' run_and_cmp_each
WARM_UP=1 compare 'judge on 2,000 small external tests, confined, against --no-sandbox' 1.1 'copier-source 2000-small' \
    'dokubatch judge -q -p external 2000-small --solutions copier-source' \
    'dokubatch judge -q -p external 2000-small --solutions copier-source --no-sandbox'
compare 'scaling: judge, ten times the packages' 12 '200-packages 20-packages' \
    'dokubatch judge -q 200-packages' 'dokubatch judge -q 20-packages'
WARM_UP=1 compare 'scaling: verify, ten times the tests' 12 'package10000 package1000' \
    'dokubatch verify -q --fresh package10000' 'dokubatch verify -q --fresh package1000'
memory 'run, an external test and an answer of 200 MB each' 64 'copier huge-test' \
    run -p external --output-limit 256 --time-limit 20 huge-test -- ./copier

# A generator of two numbers, and two programs that add them.
make_three_programs() {
    mkdir "$1"
    cat >"$1/generator.c" <<'END'
int printf(const char *, ...), atoi(const char *);
int main(int n, char **v) { printf("%d %d\n", atoi(v[1]), atoi(v[1]) * 7 % 1000); }
END
    cat >"$1/reference.c" <<'END'
int printf(const char *, ...), scanf(const char *, ...);
int main(void) { int a, b; if (scanf("%d%d", &a, &b) == 2) printf("%d\n", a + b); }
END
    cc -O2 -o "$1/generator" "$1/generator.c"
    cc -O2 -o "$1/reference" "$1/reference.c"
    cp "$1/reference" "$1/solution"
}

stress_in_bash() {
    local seed
    for seed in {1..1000}; do
        three-programs/generator "$seed" >input && three-programs/reference <input >answer &&
            three-programs/solution <input >output && cmp -s output answer || return
    done
}

compare 'stress with a generator, 1,000 rounds, against a bash loop with cmp' 0.6 three-programs \
    'dokubatch stress -q --rounds 1000 --generator three-programs/generator.c --reference three-programs/reference.c -- three-programs/solution' \
    stress_in_bash
