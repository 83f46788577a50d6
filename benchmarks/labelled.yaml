# The run that benchmarks/forecast.py reads.
#   corpuscope run --configfile benchmarks/labelled.yaml
datasets: [prodigy_github_docs, noisy_ag_news, csabstruct, banking77, marro_uk, bva, isc]
collections: []
encoder: minilm
seed: 2 # the forecast's prior was chosen on seeds 0 and 1
mirror: ../shared/mirror
out: results/labelled
studies: [forecast, compare]
size: { points: 2 } # the paper's network is not what is tested here
split: { seeds: 1 }
catalogue:
  datasets:
    banking77: { files: [../shared/labelled/banking77.csv] }
    csabstruct: { files: [../shared/labelled/csabstruct.csv] }
    marro_uk: { files: [../shared/labelled/marro_uk.csv] }
    noisy_ag_news: { files: [../shared/labelled/noisy_ag_news.csv] }
    prodigy_github_docs: { files: [../shared/labelled/prodigy_github_docs.jsonl] }
