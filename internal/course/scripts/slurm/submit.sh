#!/usr/bin/env bash
# Submits the array that grades the class, and the job that joins its parts.
# Arguments go to sbatch, as in: ./submit.sh --partition short --account cs101
set -euo pipefail
cd {{.Dir}}
mkdir -p logs shards
# Parts of an earlier run must not stand in for parts of this one that fail.
rm -f shards/*.json
array=$(sbatch --parsable "$@" grade.sbatch)
array=${array%%;*}
# afterany: the merge runs even if a part failed, and then says which is missing.
merge=$(sbatch --parsable --dependency "afterany:$array" "$@" merge.sbatch)
echo "Grading is job $array. Job ${merge%%;*} will then write result.json and report.html in $PWD"
