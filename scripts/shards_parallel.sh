#!/usr/bin/env bash
# Runs a search in shards under GNU parallel, and merges them into FOLDER/tree.json.
# After a failure, run the same command again: only unfinished shards run, from their checkpoints.
#
#   scripts/shards_parallel.sh SHARDS FOLDER --game wordle-2021 --minimize average
#
# To use other machines that share FOLDER, put GNU parallel's --sshloginfile in $PARALLEL.
set -euo pipefail
[ $# -ge 2 ] || { echo "usage: $0 SHARDS FOLDER [OPTIONS OF deduce solve]" >&2; exit 2; }
shards=$1 folder=$(realpath -m "$2") deduce=${DEDUCE:-deduce}
shift 2
mkdir -p "$folder"

seq "$shards" | parallel --quote --joblog "$folder/joblog" --resume-failed \
    "$deduce" solve "$@" --threads 1 --shard "{}/$shards" --checkpoint "$folder/{}.checkpoint" >/dev/null
"$deduce" merge "$folder"/*.checkpoint --tree "$folder/tree.json"
