#!/bin/sh
# Makes a Latin square, and forgets the boxes.
awk 'NR == 1 { n = $0; next } { box = box $0 }
    END { for (r = 0; r < n * n; r++) print substr(box box, r + 1, n * n) }'
