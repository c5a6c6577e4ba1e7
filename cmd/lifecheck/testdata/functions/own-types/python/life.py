# want: crashed 5 fails=total held=other-type
class Board:
    def __init__(self, cells):
        self.cells = cells


def is_alive(board, row, column):
    return board[row][column]


def population(board):
    return sum(map(sum, board.cells))
