# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# Scores in the three formats. A test is two digits, and a solution is named for those it fails.

# shellcheck source=tests/harness/healthy.sh
source "$ROOT/tests/harness/healthy.sh"

# group FOLDER DIGIT...: a test for each digit.
group() {
    local digit
    for digit in "${@:2}"; do
        put "p/data/$1/$digit.in" "$digit 0\n" && put "p/data/$1/$digit.ans" "$digit\n"
    done
}

# fails FILE DIGITS [COMMAND]: it is wrong, or does that, on the tests that start with one of the digits.
fails() {
    put_script "$1" "${SUM/;/; case \$a in [$2]) ${3:-echo no}; exit ;; esac;}"
}

# The sample is 2. The groups g1 and g2 have the tests 3, 4 and 5, 6, 7.
two_groups() {
    rm p/data/secret/* && group secret/g1 3 4 && group secret/g2 5 6 7
}

legacy() {
    healthy_legacy p && two_groups
    put p/problem.yaml 'name: Sum\ntype: scoring\n'
    put p/data/testdata.yaml 'on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100\n'
    put p/data/sample/testdata.yaml 'grader_flags: first_error\naccept_score: 0\n'
    put p/data/secret/testdata.yaml 'grader_flags: accept_if_any_accepted\n'
    put p/data/secret/g1/testdata.yaml 'on_reject: break\ngrader_flags: min\naccept_score: 40\nrange: 0 40\n'
    put p/data/secret/g2/testdata.yaml 'on_reject: break\ngrader_flags: min\naccept_score: 60\nrange: 0 60\n'
}

newer() {
    healthy p && two_groups && echo 'type: scoring' >>p/problem.yaml
    put p/data/secret/g1/test_group.yaml 'max_score: 40\n'
    put p/data/secret/g2/test_group.yaml "max_score: 60\n${1:-}"
}

# polygon GROUPS: the tests 1, 2 are in a, with 10 points each; 3, 4 in b, with 15; and 5 in c, with 50.
polygon() {
    local digit tests='' groups=(- a a b b c) points=(- 10 10 15 15 50)
    rm -rf p
    for digit in 1 2 3 4 5; do
        put "p/tests/0$digit" "$digit 0\n" && put "p/tests/0$digit.a" "$digit\n"
        tests+="<test method=\"manual\" group=\"${groups[digit]}\" points=\"${points[digit]}\"/>"
    done
    put_script p/check.sh 'cmp -s "$2" "$3"' && put_script p/sum.sh "$SUM"
    cat >p/problem.xml <<XML
<problem short-name="sum"><judging><testset name="tests"><time-limit>5000</time-limit><test-count>5</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern><tests>$tests</tests><groups>
$1
</groups></testset></judging><assets><checker type="testlib"><source path="check.sh"/></checker>
<solutions><solution tag="main"><source path="sum.sh"/></solution><solution tag="rejected"><source path="x.sh"/></solution></solutions>
</assets></problem>
XML
    fails p/x.sh "${2:-4}"
}

# scores STATUS NAME ROW...: `judge` and `verify` both give the solution these rows.
scores() {
    local command
    for command in verify judge; do
        dokubatch "$command" p --scores scores.csv >"$OUT" 2>"$ERR" || [[ $command == verify || $? == "$1" ]] ||
            fail "$(<"$ERR")"
        same "$(grep "/$2," scores.csv | cut -d, -f2-)" "${@:3}"
    done
    expect "$1" dokubatch judge p
}

# broken CHECK_AND_SUBJECT TEXT: `verify` fails with such a row, and `judge` fails too.
broken() {
    expect 1 dokubatch judge p
    expect 1 dokubatch verify p
    holds <(grep -F "p,$1,failed," "$OUT") "$2"
}

# --- Legacy ---

test_subtasks_of_an_olympiad() {
    legacy && fails p/submissions/partially_accepted/6.sh 6
    scores 0 6.sh secret/g1,ok,40,40 secret/g2,wrong-answer,0,60 ,ok,40,100
    same "$(head -n 1 scores.csv)" solution,group,verdict,score,max_score
    expect 0 dokubatch verify p --html page.html --markdown page.md
    same "$(head -n 4 "$ERR" | tr -s ' ')" 'solution score g1 g2' 'at best 100 40 60' 'accepted/sum.sh 100 40 60' \
        'partially_accepted/6.sh 40 40 W 0'
    same "$(cells 2-4 | grep -v ,ok$ || cells 2,3 | grep ^score)" score,submissions/{accepted/sum,partially_accepted/6}.sh
    holds page.html 'at best' && holds page.md 'at best'
    mv scores.csv folder.csv && bsdtar -acf p.zip p
    expect 0 dokubatch judge p.zip -j 3 --scores scores.csv
    same "$(cut -d, -f2- scores.csv)" "$(cut -d, -f2- folder.csv)"
}

test_by_default_samples_count_and_the_first_failure_ends_the_judging() {
    legacy && find p -name testdata.yaml -delete && fails p/submissions/wrong_answer/4.sh 4
    scores 0 sum.sh sample,ok,1, secret/g1,ok,2, secret/g2,ok,3, ,ok,6,
    scores 0 4.sh sample,ok,1, secret/g1,wrong-answer,1, secret/g2,not-judged,0, ,wrong-answer,2,
}

test_a_partial_solution_must_pass_as_a_whole_and_miss_the_best_score() {
    legacy && fails p/submissions/partially_accepted/x.sh 35
    broken solution,submissions/partially_accepted/x.sh 'wrong-answer for the whole'
    fails p/submissions/partially_accepted/x.sh 9
    broken solution,submissions/partially_accepted/x.sh 'the full score of 100'
    fails p/submissions/partially_accepted/x.sh 5 && echo '# @EXPECTED_SCORE@: 60' >>p/submissions/partially_accepted/x.sh
    broken solution,submissions/partially_accepted/x.sh '60'
}

test_groups_that_do_not_add_up() {
    legacy && sed -i s/60/70/ p/data/secret/g2/testdata.yaml
    broken solution,submissions/accepted/sum.sh 'gives it 110 points, and may give only 0 to 100'
    sed -i s/70/50/ p/data/secret/g2/testdata.yaml
    finds 0 score,submissions/accepted/sum.sh,warning
}

with_grader() {
    legacy && put_script p/graders/g.sh "$1"
    put p/data/secret/g2/testdata.yaml 'grading: custom\ngrader_flags: 7 x\naccept_score: 20\n'
}

test_a_grader_gets_its_flags_and_a_line_for_each_member() {
    with_grader 'case "$* $(xargs)" in "7 x AC 20 AC 20 AC 20") echo AC 60 ;; "7 x AC 20 RTE 0 AC 20") echo "AC 12.5" ;; esac'
    fails p/submissions/partially_accepted/6.sh 6 'exit 3'
    scores 0 6.sh secret/g1,ok,40,40 secret/g2,ok,12.5,100 ,ok,52.5,100
}

test_a_grader_that_fails_is_a_jury_error_for_its_package_alone() {
    local grader
    for grader in 'exit 3' 'kill -SEGV $$' true 'echo AC' 'echo AC many' 'echo FINE 1' 'echo AC 1; echo AC 2' 'echo AC nan' 'echo AC 1e1' \
        'printf "AC 1%5000s\n" more' 'printf "AC 1\0002"' 'sleep 99'; do
        legacy && rm -rf q && mv p q
        with_grader "$grader" && echo 'limits: {validation_time: 1}' >>p/problem.yaml
        expect 1 dokubatch judge p q --scores scores.csv
        same "$(grep ,, scores.csv | grep -v secret)" p/submissions/accepted/sum.sh,,jury-error,,100 q/submissions/accepted/sum.sh,,ok,100,100
        holds "$ERR" g.sh
    done
}

# awards FOLDER COMMAND: the checker does that for a right output, with $a as the test's digit.
awards() {
    put_script "p/$1/c.sh" 'read -r a b <"$1"; cd "$3"; [ "$(tr -d "\0")" = $((a + b)) ] || exit 43;'" $2; exit 42"
}

test_a_legacy_checker_scores_only_if_the_package_says_so() {
    legacy && echo 'validation: custom score' >>p/problem.yaml
    awards output_validators 'echo "$a.5" >score.txt'
    scores 0 sum.sh secret/g1,ok,3.5,40 secret/g2,ok,5.5,60 ,ok,9,100
    awards output_validators true
    broken solution,submissions/accepted/sum.sh 'writes no score.txt'
    awards output_validators 'echo 1 >score.txt' && sed -i 's/ score$//' p/problem.yaml
    broken solution,submissions/accepted/sum.sh "'validation' lacks the word score"
}

# --- 2025-09 ---

test_each_aggregation_of_the_newer_format() {
    newer && fails p/submissions/rejected/6.sh 6
    scores 0 6.sh secret/g1,ok,40,40 secret/g2,wrong-answer,0,60 ,ok,40,100
    echo 'score_aggregation: sum' >>p/data/secret/g2/test_group.yaml
    scores 0 6.sh secret/g1,ok,40,40 secret/g2,wrong-answer,40,60 ,ok,80,100
    awards output_validator '((a < 5)) || echo "0.$a" >score_multiplier.txt'
    scores 0 sum.sh secret/g1,ok,40,40 secret/g2,ok,36,60 ,ok,76,100
    holds "$OUT" 'earns 10 of 20 points'
    sed -i s/sum/min/ p/data/secret/g2/test_group.yaml
    scores 0 sum.sh secret/g1,ok,40,40 secret/g2,ok,30,60 ,ok,70,100
}

test_thirds_add_up_before_they_are_rounded() {
    newer 'score_aggregation: sum\n' && group secret/g1 8 && fails p/submissions/rejected/x.sh 3456
    put p/data/secret/g1/test_group.yaml 'max_score: 40\nscore_aggregation: sum\n' && sed -i s/60/10/ p/data/secret/g2/test_group.yaml
    scores 0 x.sh secret/g1,wrong-answer,13.333333,40 secret/g2,wrong-answer,3.333333,10 ,ok,16.666667,100
    put p/submissions/submissions.yaml 'rejected/x.sh: {score: 16.666666667}\n'
    expect 0 dokubatch judge p
}

test_the_score_of_a_sample_is_ignored() {
    newer && awards output_validator '((a > 2)) || echo none >score.txt'
    scores 0 sum.sh secret/g1,ok,40,40 secret/g2,ok,60,60 ,ok,100,100
}

test_a_group_earns_nothing_unless_what_it_requires_passes() {
    newer 'require_pass: [sample, secret/g1]\n' && fails p/submissions/rejected/2.sh 2 && fails p/submissions/rejected/3.sh 3
    scores 0 2.sh secret/g1,ok,40,40 secret/g2,not-judged,0,60 ,ok,40,100
    scores 0 3.sh secret/g1,wrong-answer,0,40 secret/g2,not-judged,0,60 ,wrong-answer,0,100
    echo 'require_pass: secret/g2' >>p/data/secret/g1/test_group.yaml
    expect 1 dokubatch verify p
    holds "$ERR" 'g2/test_group.yaml:require_pass: line 2: found a circle of dependencies'
}

test_a_score_that_is_not_allowed_is_a_jury_error() {
    local change text
    while IFS='|' read -r text change; do
        newer 'score_aggregation: sum\n' && awards output_validator "((a < 5)) || { $change; }"
        broken solution,submissions/accepted/sum.sh "$text" </dev/null
    done <<'CASES'
gives 21 by score.txt, expected 0 to 20|echo 21 >score.txt
gives -1 by score.txt|echo -1 >score.txt
gives 1.5 by score_multiplier.txt, expected 0 to 1|echo 1.5 >score_multiplier.txt
other than one number|echo 1 2 >score.txt
other than one number|echo nan >score.txt
only one of them|echo 1 | tee score.txt >score_multiplier.txt
score.txt|echo 1 >score.txt; exit 43
CASES
    newer && awards output_validator 'echo 1 >score_multiplier.txt'
    broken solution,submissions/accepted/sum.sh "the test's group is pass-fail"
}

test_an_interactor_gives_scores_too() {
    newer 'score_aggregation: sum\n' && sed -i 's/type: scoring/type: [scoring, interactive]/' p/problem.yaml
    put_script p/output_validator/i.sh 'read -r a b <"$1"; echo "$a $b"; read -r sum; [ "$sum" = $((a + b)) ] || exit 43
((a < 5)) || echo "$a" >"$3/score.txt"; exit 42'
    scores 0 sum.sh secret/g1,ok,40,40 secret/g2,ok,18,60 ,ok,58,100
}

test_a_checker_of_cms_gives_a_fraction() {
    newer 'score_aggregation: sum\n'
    put_script cms.sh 'case $(cat "$2") in 5) echo 0.25 ;; 6) echo "${SIX:-0}" ;; *) echo 1.0 ;; esac'
    expect 1 dokubatch judge p --checker cms.sh --protocol cms --scores scores.csv
    same "$(cut -d, -f2- scores.csv | tail -n +2)" secret/g1,ok,40,40 secret/g2,wrong-answer,25,60 ,ok,65,100
    SIX=1.5 expect 1 dokubatch judge p --checker cms.sh --protocol cms
    holds "$OUT" 'gives 1.5 by a fraction, expected 0 to 1'
}

test_promised_scores_are_expectations() {
    newer && fails p/submissions/rejected/6.sh 6
    put p/submissions/submissions.yaml 'rejected/6.sh:\n  score: [30, 40]\n  secret/g1: {score: 40}\n'
    finds 0 ''
    put p/submissions/submissions.yaml 'rejected/6.sh: {score: 41}\n'
    broken solution,submissions/rejected/6.sh 41
    put p/submissions/submissions.yaml 'rejected/6.sh:\n  secret/g2: {score: [1, 60]}\n'
    broken solution,submissions/rejected/6.sh '0 on secret/g2'
}

# --- Polygon ---

test_policies_and_dependencies_of_polygon() {
    polygon '<group name="a" points-policy="each-test"/><group name="b" points-policy="each-test"/>'
    scores 0 x.sh a,ok,20,20 b,wrong-answer,15,30 c,ok,50,50 ,ok,85,100
    local chain='<group name="a" points-policy="complete-group"/>
<group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
<group name="c" points-policy="each-test"><dependencies><dependency group="b"/></dependencies></group>'
    polygon "$chain"
    scores 0 x.sh a,ok,20,20 b,wrong-answer,0,30 c,not-judged,0,50 ,ok,20,100
    polygon "$chain" 2
    scores 0 x.sh a,wrong-answer,0,20 b,not-judged,0,30 c,not-judged,0,50 ,wrong-answer,0,100
    polygon "${chain/group=\"a\"/group=\"c\"}"
    expect 1 dokubatch judge p
    holds "$ERR" 'problem.xml:5:57: found a circle of dependencies'
}

test_points_from_testlib() {
    polygon '' && put_script p/check.sh 'cmp -s "$2" "$3" || exit 1
case $(cat "$3") in
1) echo "points 2.5 near" >&2; exit 7 ;;
2) echo "points 0" >&2; exit 7 ;;
3) echo "partially correct (20) so so" >&2; exit 20 ;;
4) echo "partially correct (0) none" >&2; exit 0 ;;
esac'
    scores 1 sum.sh a,wrong-answer,2.5,20 b,wrong-answer,3,30 c,ok,50,50 ,ok,55.5,100
    same "$(grep sum.sh "$OUT" | cut -d, -f5 | xargs)" 'ok wrong-answer ok wrong-answer ok'
    sed -i 's/<judging/& treat-points-from-checker-as-percent="true"/' p/problem.xml
    scores 1 sum.sh a,wrong-answer,0.25,20 b,wrong-answer,3,30 c,ok,50,50 ,ok,53.25,100
}

test_a_test_with_no_points_of_its_own_may_lower_those_of_its_group() {
    polygon '<group name="a" points-policy="complete-group"/>'
    sed -i 's/points="10"/points="0"/' p/problem.xml
    put_script p/check.sh 'cmp -s "$2" "$3" || exit 1; [ "$(cat "$3")" != 1 ] || { echo "points 4" >&2; exit 7; }'
    scores 0 sum.sh a,ok,4,10 b,ok,30,30 c,ok,50,50 ,ok,84,90
    sed -i 's/points 4/points 11/' p/check.sh
    expect 1 dokubatch judge p
    holds "$ERR" 'gives 11 by points, expected 0 to 10'
}

# --- verify ---

test_a_solution_stops_within_a_settled_group_and_runs_once_on_a_shared_test() {
    legacy && ln -s ../g1/3.in ../g1/3.ans p/data/secret/g2
    rm p/submissions/accepted/sum.sh
    fails p/submissions/partially_accepted/5.sh 5 && sed -i "s|;|; echo \$a >>$PWD/log;|" p/submissions/partially_accepted/5.sh
    expect 1 dokubatch verify p -j 1 --no-sandbox --scores scores.csv
    same "$(xargs <log)" '2 3 4 5'
    holds scores.csv 5.sh,,ok,40,100
}

test_two_groups_that_no_solution_tells_apart() {
    newer && group secret/g3 8 && put p/data/secret/g3/test_group.yaml 'max_score: 10\n'
    put p/data/secret/g2/test_group.yaml 'max_score: 50\n'
    finds 0 ''
    fails p/submissions/rejected/58.sh 58
    finds 0 score,data/secret/g3,warning
    holds "$OUT" 'no solution tells it from the group secret/g2'
    fails p/submissions/rejected/8.sh 8
    finds 0 ''
}

test_a_package_with_tests_left_out_is_not_scored() {
    legacy
    expect 0 dokubatch judge p --exclude '*/g2/*' --scores scores.csv
    same "$(<scores.csv)" solution,group,verdict,score,max_score
    holds "$ERR" 'not scored'
    newer 'score_aggregation: sum\nstatic_validation_score: 20\n' && put_script p/static_validator/s.sh 'exit 42'
    expect 0 dokubatch judge p --scores scores.csv
    same "$(<scores.csv)" solution,group,verdict,score,max_score
    holds "$ERR" 'not scored'
}

test_the_nightly_sees_a_score_move() {
    legacy && fails p/submissions/partially_accepted/x.sh 5
    expect 0 dokubatch nightly state verify p
    expect 0 dokubatch nightly state verify p
    fails p/submissions/partially_accepted/x.sh 3
    expect 1 dokubatch nightly state verify p
    holds state/changes.csv 'x.sh,,message,"40 of 100; in secret/g1: 40, secret/g2: 0","60 of 100; in secret/g1: 0, secret/g2: 60",score'
}
