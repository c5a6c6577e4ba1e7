#!/usr/bin/env bash
#SBATCH --job-name=lifecheck
#SBATCH --array=1-{{.Shards}}
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --time=1:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=logs/grade-%a.log
# Grades one part of the class. A part that is killed and run again finds its
# finished builds and runs in the cache, and writes its result only when whole.
set -euo pipefail
cd {{.WorkDir}}
exec {{.Command}} \
  --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/{{.Shards}}" \
  --report json={{.Dir}}/shards/"$SLURM_ARRAY_TASK_ID".json
