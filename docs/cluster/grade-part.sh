#!/bin/sh
# One task of the job array that grade.sh submits.
# Usage: sbatch --array=I docs/cluster/grade-part.sh PARTS FOLDER --seed SEED [OPTIONS] DIR...
#SBATCH --job-name=grade
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=3G
#SBATCH --time=120
set -eu
part=$SLURM_ARRAY_TASK_ID/$1 out=$2/parts/$SLURM_ARRAY_TASK_ID
shift 2

# If Slurm starts a task again, as after preemption, it goes on where it stopped.
exec ./course grade --part "$part" --out "$out" --jobs "$SLURM_CPUS_PER_TASK" "$@"
