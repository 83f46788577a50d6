"""Trains the paper's network: one hidden ReLU layer and a softmax, with Adam."""
