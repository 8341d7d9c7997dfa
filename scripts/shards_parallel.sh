#!/usr/bin/env bash
# Runs a search in shards under GNU parallel, and merges them into FOLDER/tree.json.
# After a failure, run the same command again: each shard resumes from its checkpoint, and refuses one
# of another job.
#
#   scripts/shards_parallel.sh SHARDS FOLDER --game wordle-2021 --minimize average
#
# A shard takes one core, and those on one machine share half its memory. --memory sets what each takes.
# To use other machines, put GNU parallel's --sshloginfile in $PARALLEL. They must see FOLDER and the
# present directory at the same paths.
set -euo pipefail
[ $# -ge 2 ] || { echo "usage: $0 SHARDS FOLDER [OPTIONS OF deduce solve]" >&2; exit 2; }
shards=$1 folder=$2 deduce=${DEDUCE:-deduce}
shift 2
mkdir -p "$folder"

# This runs on the shard's machine, which may have other cores than this one.
shard=$(cat <<'JOB'
number=$1 shards=$2 folder=$3
shift 3
cores=$(getconf _NPROCESSORS_ONLN)
case " $* " in
    (*" --memory"[\ =]*) ;;
    (*) set -- "$@" --memory "1/$((2 * (shards < cores ? shards : cores)))" ;;
esac
exec "$@" --threads 1 --shard "$number/$shards" --checkpoint "$folder/$number.checkpoint"
JOB
)
numbers=() checkpoints=()
for ((number = 1; number <= shards; number++)); do
    numbers+=("$number") checkpoints+=("$folder/$number.checkpoint")
done

parallel --quote --workdir "$PWD" sh -c "$shard" shard {} "$shards" "$folder" "$deduce" solve "$@" \
    ::: "${numbers[@]}" >/dev/null
"$deduce" merge "${checkpoints[@]}" --tree "$folder/tree.json"
