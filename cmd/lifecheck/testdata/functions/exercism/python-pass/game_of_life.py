# want: no-board 0 fails=tick
# says: `tick(board)` returned nothing
def tick(matrix):
    pass
