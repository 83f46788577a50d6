"""The report: findings in plain words, their evidence, and one page that holds it all."""
