# want: wrong-board 0 fails=tick held=output-varies
import random


def tick(matrix):
    return [[random.randrange(2) for _ in row] for row in matrix]
