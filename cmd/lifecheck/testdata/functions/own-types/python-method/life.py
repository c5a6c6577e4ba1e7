# want: incomplete 5 fails=total held=other-type
class Board:
    def __init__(self, cells):
        self.cells = cells

    def population(self):
        return sum(map(sum, self.cells))


def is_alive(board, row, column):
    return board[row][column]
