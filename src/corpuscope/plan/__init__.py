"""From a config to the work it implies: data sets, trials and what each stage's result depends on."""
