# shellcheck shell=bash

SOLVE='file,case,problem,k,puzzle,answer,error\n'
FILES='file,problem,cases,digest,cpu_ms,error\n'

test_names_each_change_whatever_the_order() {
    put old "${SOLVE}a,1,p,0,x,1,\na,2,p,0,x,2,\n\"b,\",1,p,0,x,3,\nc,1,p,0,x,4,\ne,2,p,0,x,4,\ne,1,p,0,x,4,\n"
    put new "${SOLVE}d,1,p,0,x,5,\ne,1,p,0,x,4,\n\"b,\",1,p,0,x,3,\n${SOLVE}a,3,p,0,x,1,\na,1,p,1,x,=9,\ne,2,p,0,x,4,\n"
    expect 1 dokubatch diff old <(gzip <new)
    same "$(<"$OUT")" change,file,case,column,old,new changed,a,1,k,0,1 "changed,a,1,answer,1,'=9" \
        removed,a,2,,, added,a,3,,, removed,c,1,,, added,d,1,,,
    expect 0 dokubatch diff old new --ignore added --ignore removed --ignore changed
    expect 0 dokubatch diff new new && holds "$ERR" 'no change'
}

test_measured_times_count_only_when_asked_and_above_the_noise() {
    put old "${FILES}12-24/a,p,1,d,100,\n12-24/b,p,1,d,2,\n12-24/c,p,1,d,100,\n"
    put new "${FILES}12-25/a,p,1,d,300,\n12-25/b,p,1,d,9,\n12-25/c,p,1,d,140,\n"
    expect 1 dokubatch diff old new
    expect 0 dokubatch diff old new --strip 1
    expect 1 dokubatch diff old new --strip 1 --slower 1.5
    same "$(cells 1-)" slower,a,,cpu_ms,100,300
}

test_finds_one_changed_row_in_a_large_report() {
    random_input 60000 >a.in && dokubatch solve -q a.in "$SAMPLES" -o old.csv.gz
    gzip -dc old.csv.gz | sed '50001s/,$/0,/' >new.csv
    expect 1 dokubatch diff old.csv.gz - <new.csv
    same "$(cells 1-4)" changed,a.in,50000,answer
}

test_refuses_what_is_not_a_whole_report_of_the_same_kind() {
    put good "${SOLVE}a,1,p,0,x,1,\n"
    local text cause
    while IFS='|' read -r text cause; do
        put bad "$text"
        expect 2 dokubatch diff good bad && holds "$ERR" "$cause"
        [[ ! -s $OUT ]]
    done <<EOF
|an empty file
puzzle,solution\n|expected the header of a report
$FILES|different kinds
${SOLVE}a,1,p,0,x,1,\n$FILES|another kind
${SOLVE}a,1,p,0,x,1,|cut short inside a row
${SOLVE}a,1,p,0\n|a row of 4 cells
${SOLVE}a,1,p,0,x,1,\nb,1,p,0,x,1,\na,1,p,0,x,1,\n|case 1 of a twice
${SOLVE}a,1,p,0,x,1,\na,2,p,0,x,1,\na,3,p,0,x,1,\na,2,p,0,x,1,\n|case 2 of a twice
${FILES}a,p,1,d,1,\na,p,1,d,1,\n|the file a twice
EOF
    gzip <good | head -c -4 >bad
    expect 2 dokubatch diff bad good && holds "$ERR" 'gzip stream cut short'
    expect 2 dokubatch diff good good --slower 2
}
