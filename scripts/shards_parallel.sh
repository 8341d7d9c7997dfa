#!/usr/bin/env bash
# Runs a search in shards under GNU parallel, and merges them into FOLDER/tree.json.
# After a failure, run the same command again: each shard resumes from its checkpoint, and refuses one
# of another job. The exit codes are those of deduce, so 3 means that a shard ran out of time.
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

code=0
parallel --quote --workdir "$PWD" --joblog "$folder/jobs.log" \
    sh -c "$shard" shard {} "$shards" "$folder" "$deduce" solve "$@" ::: "${numbers[@]}" >/dev/null || code=2
# GNU parallel only counts the failures. Its log has each shard's exit code, and the signal that killed it.
[ "$code" = 0 ] || code=$(awk -F '\t' '
    NR > 1 { if ($7 == 3) stopped = 1; else if (($7 != 0 && $7 != 1) || $8 != 0) failed = 1 }
    END { print (failed || NR < 2) ? 2 : stopped ? 3 : 1 }' "$folder/jobs.log")
case $code in
    0 | 1) exec "$deduce" merge "${checkpoints[@]}" --tree "$folder/tree.json" ;;
    3) echo "Some shards were stopped early. Their work is saved in $folder; run the same command again to go on." >&2 ;;
    *) echo "Some shards failed, so nothing was merged." >&2 ;;
esac
exit "$code"
