"""The reader's dimensions, which training and the graph share."""

WIDTH, HEADS = 384, 6
SCALE = (3 * WIDTH // HEADS) ** -0.5  # attention is the sum of three products
EPSILON = 1e-7
