# How the Snakemake workflow catalog shows this workflow.
usage:
  mandatory-flags:
    desc: None. docs/configuration.md describes config.yaml.
  software-stack-deployment:
    conda: true
  report: true
