# shellcheck shell=bash
# The table of every command against every container and every form of text.

CONTAINERS=(plain gzip BGZF zstd zip 7z tar.gz)
FORMS=(LF CRLF UTF-16 spaced N-doku CSV JSON-Lines)
MATRIX_COMMANDS=(solve check validate audit pack)

# write_form FORM FILE: prints a test of the folder 200 in that form.
write_form() {
    case $1 in
    LF) cat "$2" ;;
    CRLF) sed 's/$/\r/' "$2" ;;
    UTF-16) sed 's/$/\r/' "$2" | iconv -t UTF-16 ;;
    spaced) sed -E '2,$s/^(.)(.)(.)(.)$/\1 \2 \3 \4/' "$2" ;;
    CSV) dokubatch solve -q "$2" | cut -d, -f4-6 ;;
    JSON-Lines) dokubatch solve -q "$2" |
        awk -F, 'NR > 1 { printf "{\"k\": %s, \"puzzle\": \"%s\", \"answer\": %s}\n", $4, $5, $6 }' ;;
    esac
}

# make_form FORM: the folders all/, with the answers, and inputs/.
make_form() {
    local folder=matrix/$1/plain input
    mkdir -p "$folder/all" "$folder/inputs"
    if [[ $1 == N-doku ]]; then
        dokubatch gen -q -p ndoku --files 20000 -o "$folder/all"
    else
        need 200
        for input in 200/*.in; do
            write_form "$1" "$input" >"$folder/all/${input##*/}"
        done
        [[ $1 == CSV || $1 == JSON-Lines ]] || cp 200/*.ans "$folder/all"
    fi
    find "$folder/all" -name '*.in' -exec ln -t "$folder/inputs" {} +
}

# make_container FORM CONTAINER
make_container() {
    local folder=matrix/$1/$2 set
    [[ -e $folder/made ]] && return
    echo "making $folder" >&2
    rm -rf "$folder" && mkdir -p "$folder"
    if [[ $2 == plain ]]; then make_form "$1"; else make_container "$1" plain; fi
    for set in all inputs; do
        case $2 in
        gzip | BGZF | zstd) cp -r "$folder/../plain/$set" "$folder" ;;&
        gzip) find "$folder/$set" -type f -exec pigz {} + ;;
        BGZF) find "$folder/$set" -type f -print0 | xargs -0 -n 1 -P "$(nproc)" bgzip ;;
        zstd) zstd -qr --rm "$folder/$set" ;;
        zip) (cd "$folder/../plain" && zip -qr - "$set") >"$folder/$set" ;;
        7z) (cd "$folder/../plain" && 7z a -mx=3 "../7z/$set.7z" "$set" >/dev/null && mv "../7z/$set"{.7z,}) ;;
        tar.gz) tar -C "$folder/../plain" -cf - "$set" | pigz >"$folder/$set" ;;
        esac
    done
    touch "$folder/made"
}

# unpackers CONTAINER PATH: the programs that only unpack it, one on each line.
unpackers() {
    case $1 in
    plain) echo "on_every_core $2 cat" ;;
    gzip | BGZF) echo "on_every_core $2 igzip -t" ;;
    zstd) echo "on_every_core $2 zstd -qt" ;;
    zip | 7z) printf '%s\n' "bsdtar -xOf $2" "7z t $2" ;;
    tar.gz) echo "igzip -t <$2" ;;
    esac
}

fastest_unpacker() {
    local unpacker
    while read -r unpacker; do
        echo "$(measure "$unpacker" </dev/null) $unpacker"
    done < <(unpackers "$@") | sort -g | head -n 1 | cut -d' ' -f3-
}

# matrix_command FORM FOLDER COMMAND: its command line, or nothing if it refuses that form.
matrix_command() {
    case $3,$1 in
    check,*) echo "dokubatch check -q $2/all" ;;
    pack,*) echo "dokubatch pack -q $2/inputs -o packed.zip" ;;
    validate,LF | validate,N-doku | solve,* | audit,*) echo "dokubatch $3 -q $2/inputs" ;;
    esac
}

# matrix_rounds FORM FOLDER UNPACKER: prints "command ratio" for each round and command, and
# "unpacking seconds". The commands of a round share one run of the unpacker, except for check.
matrix_rounds() {
    local round command line unpacking peer ours
    for ((round = 0; round < ROUNDS; round++)); do
        rm -f packed.zip
        unpacking=$(measure "$3") || return
        echo "unpacking ${unpacking% *}"
        for command in "${MATRIX_COMMANDS[@]}"; do
            line=$(matrix_command "$1" "$2" "$command") peer=$unpacking
            [[ $line ]] || continue
            [[ $command != check ]] || peer=$(measure "${3/\/inputs/\/all}") || return
            ours=$(measure "$line") || return
            awk -v command="$command" '{ print command, $1 / $3 }' <<<"$ours $peer"
        done
    done
}

# matrix_row FORM CONTAINER
matrix_row() {
    is_chosen "matrix: $2, $1" || return 0
    make_container "$1" "$2"
    ((ROUNDS > 0)) || return 0
    local folder=matrix/$1/$2 command line
    tar -cf - "$folder" | cat >/dev/null
    if [[ $AGAINST ]]; then
        for command in "${MATRIX_COMMANDS[@]}"; do
            line=$(matrix_command "$1" "$folder" "$command")
            [[ ! $line ]] || compare_builds "$command: $2, $1" "$line"
        done
    elif matrix_rounds "$1" "$folder" "$(fastest_unpacker "$2" "$folder/inputs")" >rounds.log; then
        printf '| %s, %s |' "$2" "$1"
        sed -n 's/^unpacking //p' rounds.log | median_round | awk '{ printf " %.3f |", $3 }'
        for command in "${MATRIX_COMMANDS[@]}"; do
            sed -n "s/^$command //p" rounds.log | median_round |
                awk '{ printf NF ? " %.1f (%.1f–%.1f) |" : " |", $3, $1, $2 }'
        done
        echo
    else
        echo "| $2, $1 | failed | | | | | |"
    fi
}

print_matrix() {
    local form container
    [[ $AGAINST ]] ||
        start_table 'Every command on every container' 'container, text' 'unpacking, s' "${MATRIX_COMMANDS[@]}"
    for form in "${FORMS[@]}"; do
        for container in "${CONTAINERS[@]}"; do
            [[ -z ${FULL:-} && $form != LF && $container != gzip ]] || matrix_row "$form" "$container"
        done
    done
}
