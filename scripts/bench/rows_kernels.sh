# shellcheck shell=bash
# The time that one thread spends solving, with one kernel and with another.

has_kernel() {
    dokubatch solve -q --kernel "$1" "$ROOT/data/puzzles.csv" >/dev/null 2>&1
}

# compare_kernels KERNEL PEER TARGET
compare_kernels() {
    has_kernel "$1" && has_kernel "$2" || return 0
    MEASURE=kernel_seconds compare "solving with --kernel $1, against $2" "$3" 1m.in \
        "dokubatch solve -q -j 1 --kernel $1 1m.in" "dokubatch solve -q -j 1 --kernel $2 1m.in"
}

compare_kernels popcount-avx512 avx2 '3 (aim 1.5)'
compare_kernels popcount-avx2 avx2 '9 (aim 6)'
compare_kernels popcount-scalar auto 'at least 12'
compare_kernels popcount-scalar portable ''
compare_kernels auto popcount 1.0
