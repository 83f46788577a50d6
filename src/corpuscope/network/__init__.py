"""The paper's classifier: one hidden ReLU layer and a softmax, trained with Adam."""
