# Snakemake applies this profile by itself.

# The default scheduler solves an integer program at each step, which is slow on a wide DAG.
scheduler: greedy
scheduler-subsample: 50
# Settings, code and input files reach each rule through its recipe (workflow/rules/recipes.smk).
rerun-triggers: [mtime]
# Outputs appear by atomic rename, so one that exists is whole, even after a kill.
ignore-incomplete: true
# The workflow locks its output folder itself, with a lock that dies with the process.
nolock: true
show-failed-logs: true
