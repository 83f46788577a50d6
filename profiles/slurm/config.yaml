# snakemake --profile profiles/slurm, or corpuscope run --profile slurm.
# Add your site's names with --default-resources slurm_account=... slurm_partition=...
executor: slurm
jobs: 50
retries: 2 # memory and run time double with each attempt
latency-wait: 60
local-cores: 2

# The most CPUs that one submission asks for. A group runs its members one after another, so
# more would sit idle. Embedding a large corpus gains from --cores 4.
cores: 1

# Short jobs are submitted together. The rules name their groups.
group-components:
  fits: 40
  replays: 4
  findings: 20
  chosen: 25
  advice: 20
