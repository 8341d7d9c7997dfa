#!/usr/bin/env bash
# Runs a search in shards as a Slurm job array, and merges them into FOLDER/tree.json. The nodes must share FOLDER.
# After a failure, run the same command again: each shard resumes from its checkpoint, and refuses one of another job.
# A multiple of SHARDS splits each shard, and keeps its work. With --checked, each shard pipes its proof into
# `deduce verify` and leaves a record. The exit codes are those of deduce, so 3 means that a shard ran out of time.
#
#   scripts/shards_slurm.sh [--checked] SHARDS FOLDER --game wordle-2021 --minimize average
#
# $CPUS sets the cores of each shard, and sbatch's own SBATCH_* variables the partition, the time and the
# memory. A shard takes half the memory that Slurm gives it, and of a whole node only the share of its
# cores. --memory sets what each takes.
set -euo pipefail
# shellcheck source=scripts/shards_common.sh
source "$(dirname "$0")/shards_common.sh"

cpus=${CPUS:-1}
shard=$(cat <<'JOB'
#!/usr/bin/env bash
folder=$1 shards=$2 cpus=$3 checked=$4 number=$SLURM_ARRAY_TASK_ID
shift 4
megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * cpus))}
memory=$cpus/$((2 * $(getconf _NPROCESSORS_ONLN)))
[ "$megabytes" -eq 0 ] || memory=$((megabytes / 2))Mi
JOB
)

# The shards start in the present directory, and sbatch exits with the highest of their codes.
code=0
sbatch --wait --array="1-$shards" --cpus-per-task="$cpus" --job-name=deduce --output="$folder/%a.log" \
    /dev/stdin "$folder" "$shards" "$cpus" "$checked" "$deduce" solve "${options[@]}" <<<"$shard; $run_shard" || code=$?
conclude "$code" " (see the logs in $folder)"
