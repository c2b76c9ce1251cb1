"""What the verbs share: read, analyse, score and constrain, reward, search."""
