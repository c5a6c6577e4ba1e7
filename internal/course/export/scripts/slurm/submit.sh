#!/usr/bin/env bash
# Submits the array that grades the class, and the job that joins its parts.
# Arguments go to sbatch, as in: ./submit.sh --partition short --account cs101
# With --array=7, part 7 is graded again and joined with the parts that are there.
set -euo pipefail
cd {{.Dir}}
shards={{.Shards}}

refuse() {
  echo "submit.sh: $*. Nothing was submitted." >&2
  exit 1
}

# Only the grading is an array, so that option is kept apart from the others.
tasks=${SBATCH_ARRAY_INX:-1-$shards}
unset SBATCH_ARRAY_INX
options=()
while [ $# -gt 0 ]; do
  case $1 in
    -a | --arr | --arra | --array) tasks=${2:-}; shift ;;
    --arr=* | --arra=* | --array=*) tasks=${1#*=} ;;
    -a*) tasks=${1#-a} ;;
    *) options+=("$1") ;;
  esac
  [ $# = 0 ] || shift
done
set -- ${options[@]+"${options[@]}"}

# An array is written as in 1,4-20:2%10, where % only limits how many run at once.
parts=()
highest=0
IFS=, read -ra ranges <<<"${tasks%\%*}"
for range in "${ranges[@]:-}"; do
  [[ $range =~ ^([1-9][0-9]*)(-([1-9][0-9]*)(:([1-9][0-9]*))?)?$ ]] ||
    refuse "--array=$tasks is not a list of parts from 1 to $shards, such as 7 or 1-$shards%10"
  first=${BASH_REMATCH[1]} last=${BASH_REMATCH[3]:-${BASH_REMATCH[1]}} step=${BASH_REMATCH[5]:-1}
  ((first <= last && last <= shards)) || refuse "--array=$tasks does not lie within the parts 1 to $shards"
  for ((part = first; part <= last; part += step)); do
    parts+=("shards/$part.json")
    highest=$((part > highest ? part : highest))
  done
done

limit=$(scontrol show config | sed -n 's/^MaxArraySize *= *\([0-9]*\).*/\1/p') || limit=
if [ -n "$limit" ] && ((highest >= limit)); then
  refuse "this cluster numbers an array's tasks below $limit (MaxArraySize); export again with --shards below $limit"
fi

mkdir -p logs shards
sbatch --test-only "$@" --array="$tasks" grade.sbatch

# A node's kernel may differ from this machine's. Status 3 is doctor's own answer.
echo "Trying the sandbox on a node, if one is free within a minute."
status=0
srun --job-name=lifecheck --mem=2G --time=10 "$@" --immediate=60 --nodes=1 --ntasks=1 \
  {{.Doctor}} </dev/null >logs/doctor.log 2>&1 || status=$?
if [ "$status" = 3 ]; then
  cat logs/doctor.log >&2
  refuse "the nodes cannot grade, for want of a sandbox or of a language: see above"
elif [ "$status" != 0 ]; then
  echo "submit.sh: no node could be tried (see $PWD/logs/doctor.log); submitting all the same." >&2
fi

# Parts of an earlier run must not stand in for parts of this one that fail.
rm -f "${parts[@]}"
for file in shards/*.json; do
  if [[ $file =~ ^shards/([1-9][0-9]*)\.json$ ]] && ((BASH_REMATCH[1] > shards)); then
    rm "$file"
  fi
done
array=$(sbatch --parsable "$@" --array="$tasks" grade.sbatch)
array=${array%%;*}
# afterany: the merge runs even if a part failed, and then says which is missing.
merge=$(sbatch --parsable "$@" --dependency "afterany:$array" merge.sbatch)
echo "Grading is job $array. Job ${merge%%;*} will then write result.json and report.html in $PWD"
