#!/usr/bin/env bash
# Runs a search in shards as a Slurm job array, and merges them into FOLDER/tree.json.
# FOLDER must be on a file system that the nodes share. After a failure, run the same command again:
# each shard resumes from its checkpoint.
#
#   scripts/shards_slurm.sh SHARDS FOLDER --game wordle-2021 --minimize average
#
# $CPUS sets the cores of each shard, and sbatch's own SBATCH_* variables the partition and the time.
set -euo pipefail
[ $# -ge 2 ] || { echo "usage: $0 SHARDS FOLDER [OPTIONS OF deduce solve]" >&2; exit 2; }
shards=$1 folder=$(realpath -m "$2") deduce=${DEDUCE:-deduce} cpus=${CPUS:-1}
shift 2
mkdir -p "$folder"

sbatch --wait --array="1-$shards" --cpus-per-task="$cpus" --job-name=deduce --output="$folder/%a.log" \
    /dev/stdin "$folder" "$shards" "$deduce" solve "$@" --threads "$cpus" <<'JOB'
#!/bin/sh
folder=$1 shards=$2
shift 2
exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint "$folder/$SLURM_ARRAY_TASK_ID.checkpoint"
JOB
"$deduce" merge "$folder"/*.checkpoint --tree "$folder/tree.json"
