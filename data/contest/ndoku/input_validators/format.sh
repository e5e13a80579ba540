#!/bin/sh
awk 'NR == 1 { n = $0; bad = $0 !~ /^[2-6]$/; next }
    { bad += $0 !~ /^[0-9A-Z]*$/ || length($0) != n }
    !bad { for (i = 1; i <= n; i++) bad += seen[substr($0, i, 1)]++ }
    END { exit bad || NR != n + 1 ? 43 : 42 }'
