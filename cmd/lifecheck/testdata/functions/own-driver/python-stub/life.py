# want: wrong-board 0 fails=step update/never-advanced
# says: is right here only by chance
def step(board):
    return board
