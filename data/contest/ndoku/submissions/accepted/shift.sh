#!/bin/sh
# Each row is the box, read row by row, and rotated.
awk 'NR == 1 { n = $0; next } { box = box $0 }
    END { for (r = 0; r < n * n; r++) print substr(box box, r % n * n + int(r / n) + 1, n * n) }'
