# want: crashed 5 fails=total
class Solution:
    def is_alive(self, board, row, column):
        return board[row][column]

    def population(self, board):
        return sum(sum(board[r]) for r in range(board.length))
