"""Sentence encoders.

A backend is a module with `load(model) -> Encode`. It encodes one text at a time on one thread, so
a vector cannot depend on a batch or on the core count. Training would amplify such last bits.
"""
