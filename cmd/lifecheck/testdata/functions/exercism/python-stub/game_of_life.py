# want: wrong-board 0 fails=tick update/never-advanced
def tick(matrix):
    return matrix
