# shellcheck shell=bash
# Builds, the first time and when they are kept.

# No row may use the builds of the user, or those of an earlier round, unless it names a folder itself.
export XDG_CACHE_HOME=/dev/null

# They differ, so that none can use the build of another.
make_20_cpp() {
    local i
    mkdir -p "$1"/{tests,solutions}
    echo '3 1 2' >"$1/tests/1.in"
    echo '1 2 3' >"$1/tests/1.ans"
    for i in {1..20}; do
        cat >"$1/solutions/$i.cpp" <<EOF
#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<long> numbers;
    for (long number; cin >> number;) numbers.push_back(number + $i);
    sort(numbers.begin(), numbers.end());
    for (long number : numbers) cout << number - $i << ' ';
}
EOF
    done
}

judge_with_kept_builds() {
    XDG_CACHE_HOME=$PWD/kept-$BUILD_NAME dokubatch judge -q -p external 20-cpp/tests --solutions 20-cpp/solutions
}

judge_with_nothing_kept() {
    rm -rf "kept-$BUILD_NAME" && judge_with_kept_builds
}

compile_each_cpp() {
    printf '%s\n' 20-cpp/solutions/*.cpp | xargs -P2 -I {} g++ -O2 -std=gnu++20 -pipe -o {}.out {} &&
        rm 20-cpp/solutions/*.out
}

CCACHE_DISABLE=1 compare 'judge 20 C++ solutions with nothing kept, against xargs -P2 g++' 0.75 20-cpp \
    judge_with_nothing_kept compile_each_cpp
CCACHE_DISABLE=1 WARM_UP=1 compare 'judge 20 C++ solutions again, against the first time' 0.1 20-cpp \
    judge_with_kept_builds judge_with_nothing_kept
