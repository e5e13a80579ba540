#!/bin/sh
awk 'NR == 1 { cases = $0; bad = $0 !~ /^[1-9][0-9]*$/ || $0 > 5000; next }
    NR % 5 == 2 { bad += $0 !~ /^(1[0-6]|[0-9])$/; next }
    { bad += $0 !~ /^[1-4.]*$/ || length($0) != 4 }
    END { exit bad || NR != 5 * cases + 1 ? 43 : 42 }'
