#!/usr/bin/env bash
#SBATCH --job-name=lifecheck
#SBATCH --mem=2G
#SBATCH --time=0:15:00
#SBATCH --output=logs/merge.log
# Joins the parts. Add further reports here, or make them later from result.json.
set -euo pipefail
cd {{.Dir}}
exec {{.Lifecheck}} merge shards/*.json --report json=result.json --report html=report.html
