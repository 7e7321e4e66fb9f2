#!/usr/bin/env bash
# One failure-rate simulation as a Slurm job array. Its arguments are those of `bike-wasm dfr`.
#
#   sbatch --array=1-64 --cpus-per-task=8 failure-rates.sbatch --r 10037 10139 --trials 1e9 --seed 1
#   bike-wasm merge part*.json
#
# A task that is stopped resumes from its file. To run again only those that merge names, say how
# many shards there are in all:
#
#   SHARDS=64 sbatch --array=3,7-9 --cpus-per-task=8 failure-rates.sbatch (the same arguments)
#
# Set BIKE_WASM to the command's path if it is not on PATH.
#SBATCH --job-name=bike-dfr
#SBATCH --output=part%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
set -euo pipefail

index=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}

# Only an array of 1 to N tells how many shards there are.
count=${SLURM_ARRAY_TASK_COUNT:-}
if [[ -z ${SHARDS:-} && (${SLURM_ARRAY_TASK_MIN:-} != 1 || ${SLURM_ARRAY_TASK_MAX:-} != "$count") ]]; then
  echo "the array is not 1-N, so set SHARDS to the number of shards in the whole run" >&2
  exit 2
fi

# With exec, Slurm's SIGTERM reaches the simulator, which then saves before it ends.
exec "${BIKE_WASM:-bike-wasm}" dfr "$@" \
  --shard "$index/${SHARDS:-$count}" \
  --jobs "${SLURM_CPUS_PER_TASK:-1}" \
  --checkpoint-seconds 60 \
  --out "part$index.json"
