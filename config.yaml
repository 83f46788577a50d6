# The studies of both papers. docs/configuration.md describes every key.
# Relative paths start at the folder you run in.

# A config of your own that leaves out one of these two lists, and runs your data, runs none of the papers'.
# Built in: bva, isc, statint (the 2019 release that the paper used), statint_<a term of the 2021 release>.
datasets: [bva, statint, isc]
# Built in: bannach_brown, a stand-in for ORRCA.
collections: [bannach_brown]

# guse (the paper's, 1 GB), minilm (90 MB), multilingual (470 MB), lexical (no download),
# a TF Hub URL or a model folder.
encoder: guse

# The classifier behind every curve and verdict. With null, the answers describe the model that `corpuscope predict`
# uses, and the paper's studies its network.
model: null
# The compare study sets these beside it. A name may end in an encoder, as in network:lexical.
compare: [network, words, combined, context]

estimators: {} # your own classifiers for `model` and `compare`, as NAME: FILE.py:FUNCTION

# Also: size_sentences, noise_confusion, and for collections, history.
studies: [size, split, noise, homogeneity, forecast, suspects, leakage, compare]

paths_from: null # "." makes relative paths start at this file, as in the config that a run saves
out: results
mirror: null # a folder of <host>/<URL path>, tried before the network; or set CORPUSCOPE_MIRROR
downloads: resources/downloads
cache: null # models and vectors; by default CORPUSCOPE_CACHE or ~/.cache/corpuscope

seed: 0
folds: 5
single_split: false # true runs the size and noise curves on the first fold alone, as the paper does

network:
  trainer: compiled # or keras, the slow reference
  hidden_units: 256
  batch_size: 32
  max_epochs: 100
  patience: 30
  validation_share: 0.1

size:
  points: 40 # every document count up to this many; beyond it, this many log-spaced counts
split:
  seeds: 3
noise:
  levels: [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
homogeneity:
  neighbours: 20
forecast:
  target_f1: null # by default, the next multiple of 0.05 above today's score

screening:
  ranker: ensemble # hybrid adds the encoder; svr and logistic are the paper's
  recall: 0.95
  confidence: 0.95
  cutoff: cautious # which cut-off fills the `screen` column; or expected
  records_per_hour: 60
  paper_ranker: svr # the paper's figures are drawn for this one; or logistic
  positive_weight: 80
  sigma: 0.3

report:
  title: corpuscope report
  dpi: 200
  figure_titles: true # false leaves them out, for a manuscript
  advice: keys # whether advice names this file's keys, or the command line's flags

# Your own data. Define it here, then name it in `datasets` or `collections`.
catalogue: {}
#  datasets:
#    contracts:
#      files: [labels.xlsx]
#      label: clause_type # text, label and document are needed only if their names are unusual
#      multi_label: true # if a text can have several labels
#      corrections: [my_review.xlsx]
#      split: fold # your own split: a column of train/dev/test or of fold numbers, by-file, or none
#  collections:
#    update_2026:
#      included: [database.ris]
#      excluded: [rejected.ris]
#      candidates: [pubmed.nbib, embase.ris]
#      screeners: [Ana, Ben] # each gets a blind sheet
#      per_record: 1 # deal the list out in shares; by default everyone reads every record
#      decisions: [ana.xlsx, ben.xlsx, settled.xlsx]
#      merges: [my_merges.xlsx]
