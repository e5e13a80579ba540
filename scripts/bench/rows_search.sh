# shellcheck shell=bash
# Searching another problem, and its audit.

# The example package, with a validator that takes 50 ms to start.
make_slow_validator() {
    cp -r "$ROOT/data/contest/stretch" "$1"
    sed -i '1i #include <unistd.h>
s/^int main(void) {/& usleep(50000);/' "$1/input_validators/format.c"
}

# For MEASURE: the time for 1,000 legal inputs. Where only a sample is validated, its share counts.
seconds_for_legal_inputs() {
    local times
    times=$(seconds "$1") || return
    tr -d , <errors.log | awk -v times="$times" '
        /^No failure in/ { inputs = $4 }
        match($0, /sample of .* [0-9]+% were/) { share = $(NF - 2) / 100 }
        END { split(times, t); legal = inputs * (share ? share : 1); print 1000 * t[1] / legal, 1000 * t[2] / legal }'
}

search_slowly='stress slow-validator --seconds 10 -- slow-validator/submissions/accepted/scan.c'
if has_history; then
    WARM_UP=1 MEASURE=seconds_for_legal_inputs compare '1,000 legal inputs with a validator of 50 ms, against the last release' \
        '0.125 (aim 0.033)' 'slow-validator last-release' "dokubatch $search_slowly" "./last-release $search_slowly"
fi

# A peer that only waits has no CPU time to compare with.
spin() { timeout "$1" sh -c 'while :; do :; done' || (($? == 124)); }

compare 'audit of a package with its first builds, against a loop of as many seconds' 1.1 slow-validator \
    'dokubatch audit --seconds 10 slow-validator' 'spin 10'

# For MEASURE: the time for 1,000 inputs of an audit.
seconds_for_audited_inputs() {
    local times
    times=$(seconds "$1 --json audit.json") || return
    awk -v times="$times" '$1 == "\"inputs_tried\":" { split(times, t); print 1000 * t[1] / $2, 1000 * t[2] / $2 }' audit.json
}

audit_again() { XDG_CACHE_HOME=$PWD/audited-$BUILD_NAME dokubatch audit --seconds 5 slow-validator "$@"; }
audit_first() { rm -rf "audited-$BUILD_NAME" && audit_again "$@"; }

WARM_UP=1 MEASURE=seconds_for_audited_inputs compare '1,000 inputs of a second audit, against a first' 1.0 slow-validator \
    audit_again audit_first
