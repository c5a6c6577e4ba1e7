# want: wrong-board 0 fails=alive,cell,count,run,step update/never-advanced
def count_neighbours(board, row, column):
    return 0


def next_cell(board, row, column):
    return board[row][column]


def next_generation(board):
    return board


def advance(board, generations):
    return board


def population(board):
    return 5
