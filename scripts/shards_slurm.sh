#!/usr/bin/env bash
# Runs a search in shards as a Slurm job array, and merges them into FOLDER/tree.json.
# FOLDER must be on a file system that the nodes share. After a failure, run the same command again:
# each shard resumes from its checkpoint, and refuses one of another job. The exit codes are those of deduce, so 3 means that a shard ran out of time.
#
#   scripts/shards_slurm.sh SHARDS FOLDER --game wordle-2021 --minimize average
#
# $CPUS sets the cores of each shard, and sbatch's own SBATCH_* variables the partition, the time and the
# memory. A shard takes half the memory that Slurm gives it, and of a whole node only the share of its
# cores. --memory sets what each takes.
set -euo pipefail
[ $# -ge 2 ] || { echo "usage: $0 SHARDS FOLDER [OPTIONS OF deduce solve]" >&2; exit 2; }
shards=$1 folder=$2 deduce=${DEDUCE:-deduce} cpus=${CPUS:-1}
shift 2
mkdir -p "$folder"

# The shards start in the present directory, and sbatch exits with the highest of their codes.
code=0
sbatch --wait --array="1-$shards" --cpus-per-task="$cpus" --job-name=deduce --output="$folder/%a.log" \
    /dev/stdin "$folder" "$shards" "$cpus" "$deduce" solve "$@" <<'JOB' || code=$?
#!/bin/sh
folder=$1 shards=$2 cpus=$3
shift 3
megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * cpus))}
memory=$cpus/$((2 * $(getconf _NPROCESSORS_ONLN)))
[ "$megabytes" -eq 0 ] || memory=$((megabytes / 2))Mi
case " $* " in
    *" --memory"[\ =]*) ;;
    *) set -- "$@" --memory "$memory" ;;
esac
exec "$@" --threads "$cpus" --shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint "$folder/$SLURM_ARRAY_TASK_ID.checkpoint"
JOB
checkpoints=()
for ((number = 1; number <= shards; number++)); do
    checkpoints+=("$folder/$number.checkpoint")
done
case $code in
    0 | 1) exec "$deduce" merge "${checkpoints[@]}" --tree "$folder/tree.json" ;;
    3) echo "Some shards were stopped early. Their work is saved in $folder; run the same command again to go on." >&2 ;;
    *) echo "Some shards failed (see the logs in $folder), so nothing was merged." >&2 ;;
esac
exit "$code"
