#!/bin/sh
awk -v input="$1" 'BEGIN {
        getline n <input
        for (row = 1; row <= n; row++) { getline box[row] <input; symbols = symbols box[row] }
    }
    { bad += length($1) != n * n || NF != 1 || (NR <= n && substr($1, 1, n) != box[NR] "") }
    !bad {
        for (i = 0; i < n * n; i++) {
            c = substr($1, i + 1, 1)
            bad += !index(symbols, c) + in_row[NR, c]++ + in_column[i, c]++
            bad += in_box[int((NR - 1) / n), int(i / n), c]++
        }
    }
    END { exit bad || NR != n * n ? 43 : 42 }'
