#!/usr/bin/env bash
# Runs a search in shards under GNU parallel, and merges them into FOLDER/tree.json.
# After a failure, run the same command again: each shard resumes from its checkpoint, and refuses one of another job.
# A multiple of SHARDS splits each shard, and keeps its work. With --checked, each shard pipes its proof into
# `deduce verify` and leaves a record. The exit codes are those of deduce, so 3 means that a shard ran out of time.
#
#   scripts/shards_parallel.sh [--checked] SHARDS FOLDER --game wordle-2021 --minimize average
#
# A shard takes one core, and those on one machine share half its memory. --memory sets what each takes.
# To use other machines, put GNU parallel's --sshloginfile in $PARALLEL. They must see FOLDER and the
# present directory at the same paths.
set -euo pipefail
# shellcheck source=scripts/shards_common.sh
source "$(dirname "$0")/shards_common.sh"

# This runs on the shard's machine, which may have other cores than this one.
shard=$(cat <<'JOB'
number=$1 shards=$2 folder=$3 checked=$4 cpus=1
shift 4
cores=$(getconf _NPROCESSORS_ONLN)
memory=1/$((2 * (shards < cores ? shards : cores)))
JOB
)
read -ra numbers <<<"$(seq -s " " "$shards")"

code=0
parallel --quote --workdir "$PWD" --joblog "$folder/jobs.log" bash -c "$shard; $run_shard" \
    shard {} "$shards" "$folder" "$checked" "$deduce" solve "${options[@]}" ::: "${numbers[@]}" >/dev/null || code=2
# GNU parallel only counts the failures. Its log has each shard's exit code, and the signal that killed it.
[ "$code" = 0 ] || code=$(awk -F '\t' '
    NR > 1 && NF >= 8 { if ($7 == 3) stopped = 1; else if (($7 != 0 && $7 != 1) || $8 != 0) failed = 1 }
    END { print (failed || NR < 2) ? 2 : stopped ? 3 : 1 }' "$folder/jobs.log")
conclude "$code" ""
