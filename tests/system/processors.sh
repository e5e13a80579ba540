# shellcheck shell=bash

test_the_kernels_are_right_on_aarch64() {
    local compiler=aarch64-linux-gnu-gcc here=$PWD
    cd "$ROOT" || exit
    make -s BUILD="$here/build" CC=$compiler CFLAGS='-O2 -Werror' OBJCOPY=aarch64-linux-gnu-objcopy libraries
    # shellcheck disable=SC2046 # a list of objects
    $compiler -O2 -static -D_GNU_SOURCE -Isrc -Iinclude -Itests -o "$here/unit" tests/helpers/bare_runner.c \
        tests/harness/oracle.c tests/bulk/problems/{kernels,ndoku}_test.c tests/bulk/api/library_test.c \
        $(find "$here/build/src" -name '*.o')
    cd "$here" || exit
    expect 0 qemu-aarch64 ./unit
    holds "$OUT" kernels.agree_with_the_oracle
}

test_the_binary_runs_on_the_first_x86_64() {
    [[ $(uname -m) == x86_64 ]] || skip 'not on x86-64'
    local old=(qemu-x86_64 -cpu 'qemu64,-sse3' "$BUILD/dokubatch")
    expect 0 "${old[@]}" --version && holds "$OUT" 'kernel portable'
    expect 0 "${old[@]}" check "$SAMPLES" --kernel popcount
    "${old[@]}" solve -q "$SAMPLES" | cmp - <(dokubatch solve -q "$SAMPLES")
    local kernel
    for kernel in avx2 popcount-avx2 popcount-avx512; do
        expect 2 "${old[@]}" solve "$SAMPLES" --kernel $kernel
    done
}

# Without POPCNT, with it, and with AVX2. No model in qemu has AVX-512.
test_each_generation_of_x86_64_counts_and_audits_alike() {
    [[ $(uname -m) == x86_64 ]] || skip 'not on x86-64'
    local model
    dokubatch gen -q -p meta-sudoku --profile varied --cases 1500 --files 2 -o tests
    expect 0 dokubatch audit tests --json expected.json
    for model in qemu64,-sse3 Nehalem Haswell; do
        expect 0 qemu-x86_64 -cpu $model "$BUILD/dokubatch" check tests --kernel popcount
        expect 0 qemu-x86_64 -cpu $model "$BUILD/dokubatch" audit tests --json audit.json
        cmp audit.json expected.json
    done
    expect 0 qemu-x86_64 -cpu Haswell "$BUILD/dokubatch" check tests --kernel popcount-avx2
    expect 2 qemu-x86_64 -cpu Haswell "$BUILD/dokubatch" check tests --kernel popcount-avx512
}

test_builds_without_avx2_and_without_isal() {
    make -s -C "$ROOT" BUILD="$PWD/build" AVX2=0 ISAL=0 CFLAGS='-O1 -Werror' test-programs
    same "$(build/dokubatch --version | cut -d' ' -f3-)" '(kernel portable, inflate zlib)'
    expect 2 build/dokubatch solve "$SAMPLES" --inflate isal
    expect 2 build/dokubatch solve "$SAMPLES" --kernel popcount-avx2
    BUILD=$PWD/build "$ROOT/tests/run.sh" unit "$ROOT"/tests/e2e/{solve,gen}.sh
}
