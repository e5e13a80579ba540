# shellcheck shell=bash
# Against a real Slurm of one node, in network and host-name namespaces of its own.

start_cluster() {
    hostname node
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # getaddrinfo() wants one besides 127.0.0.1
    local home=$PWD/../slurm
    mkdir "$home" "$home/state" "$home/spool"
    head -c 128 /dev/urandom >"$home/key"
    chmod 600 "$home/key"
    export SLURM_CONF=$home/slurm.conf
    cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=node(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=node Default=YES State=UP
EOF
    # shellcheck disable=SC2046 # a list of the daemons that this shell has started
    trap 'kill $(jobs -p) 2>/dev/null; wait' EXIT
    munged --foreground --force --socket "$home/munge.socket" --key-file "$home/key" \
        --pid-file "$home/munged.pid" --seed-file "$home/seed" >"$home/log" 2>&1 &
    wait_until test -S "$home/munge.socket"
    slurmctld -D >>"$home/log" 2>&1 &
    slurmd -D -N node >>"$home/log" 2>&1 &
    timeout 60 bash -c 'until sinfo -h -o %t 2>/dev/null | grep -qx idle; do sleep 0.3; done'
}

use_cluster() {
    start_cluster || skip "Slurm cannot start here: $(tail -n 1 ../slurm/log)"
    local slurm=(env DOKUBATCH=dokubatch "$ROOT/scripts/slurm.sh" -n 3 -d 'work dir')
    dokubatch gen -q -p meta-sudoku --profile random --cases 5 --files 12 -o 't s'
    dokubatch gen -q -p meta-sudoku --profile random --cases 5 --files 6 -o 't s/more.zip'
    put 't s/README.md' x && put 't s/lone.ans' 1

    expect 1 "${slurm[@]}" -o joined.csv.gz --stats joined.json check 't s'
    expect 1 dokubatch check 't s' -o whole.csv
    expect 0 dokubatch diff whole.csv joined.csv.gz
    same "$(jq -c '[.shards, .files, .cases]' joined.json)" '[3,19,90]'

    # Shard 2 is cancelled as it runs. Each start of the program notes its shard.
    cat >program <<'EOF'
#!/bin/sh
echo "$SLURM_ARRAY_TASK_ID" >>starts
if [ "$SLURM_ARRAY_TASK_ID" = 2 ] && [ -e unlucky ]; then scancel "${SLURM_ARRAY_JOB_ID}_2"; sleep 4; fi
exec contestant
EOF
    chmod +x program && touch unlucky
    expect 2 "${slurm[@]}" -o run.csv run 't s' -- ./program
    holds "$ERR" 'shard 2/3 is lost' && lacks "$ERR" 'shard 1/3'
    [[ ! -e run.csv ]]
    rm unlucky starts
    expect 0 "${slurm[@]}" -o run.csv run 't s' -- ./program
    same "$(sort -u starts) $(grep -c ,ok, run.csv)" '2 18'

    rm starts && put 't s/new.in' "$ONE"
    expect 0 "${slurm[@]}" -o run.csv run 't s' -- ./program
    same "$(sort -u starts | xargs) $(grep -c ,ok, run.csv)" '1 2 3 19'

    mkdir subs && cp "$ROOT/data/solutions/meta_sudoku.c" subs/ && put subs/quits.c 'int main(void) {}' && put subs/broken.c x
    expect 1 "${slurm[@]}" -o judged.csv --stats joined.json judge 't s' --solutions subs
    expect 1 dokubatch judge 't s' --solutions subs -o whole.csv --stats whole.json
    expect 0 dokubatch diff whole.csv judged.csv
    same "$(jq -c '[.cases_right, .files_failing]' joined.json)" "$(jq -c '[.cases_right, .files_failing]' whole.json)"
    cp subs/meta_sudoku.c subs/quits.c && rm subs/broken.c
    expect 0 "${slurm[@]}" judge 't s' --solutions subs

    # shellcheck source=tests/e2e/verify.sh
    source "$ROOT/tests/e2e/verify.sh"
    healthy c/a && healthy c/b && healthy c/d && put c/b/data/secret/1.in '01 2\n'
    expect 1 "${slurm[@]}" -o verified.csv verify c
    expect 1 dokubatch verify c -o whole.csv
    expect 0 dokubatch diff whole.csv verified.csv
    put_script c/b/input_validators/v.sh 'exit 42'
    expect 0 "${slurm[@]}" verify c

    expect 2 "${slurm[@]}" -n 2000 check 't s'
    holds "$ERR" 'Slurm refused the job' && holds "$ERR" 'job array' && lacks "$ERR" lost

    rm starts && touch unlucky && sed -i 's/scancel.*; sleep 4/sleep 60/' program
    "${slurm[@]}" run 't s' --time-limit 60 -- ./program &
    wait_until grep -qs 2 starts
    kill $!
    expect 2 wait $!
    same "$(squeue --noheader --states pending,running)" ''
    # slurmd does not stop while a job is ending.
    timeout 60 bash -c 'while squeue --noheader | grep -q .; do sleep 0.3; done'
}

test_a_job_array_is_joined_and_only_a_lost_shard_is_redone() {
    command -v slurmctld >/dev/null || skip 'Slurm is not installed'
    unshare --net --uts true 2>/dev/null || skip 'Slurm cannot start without namespaces of its own'
    local status=0
    # shellcheck disable=SC2016 # the inner shell expands these
    unshare --net --uts bash -c 'source "$ROOT/tests/harness/expect.sh"; source "$1"; use_cluster' \
        slurm "${BASH_SOURCE[0]}" || status=$?
    exit "$status"
}

test_cancels_on_the_cluster_that_took_the_job() {
    put a.in "$ONE"
    put bin/sbatch '#!/bin/sh\necho "$@" >submitted; echo "17;far"; exec sleep 20\n'
    put bin/scancel '#!/bin/sh\necho "$@" >cancelled\n'
    chmod +x bin/*
    PATH=$PWD/bin:$PATH DOKUBATCH=dokubatch "$ROOT/scripts/slurm.sh" -n 500 -d work --sbatch --clusters=far solve a.in &
    wait_until test -s work/id
    kill $!
    expect 2 wait $!
    same "$(<cancelled)" '--clusters=far 17'
    holds submitted '--array 1-500 '
}
