# want: pass 10
from rules import count_neighbours


def next_cell(board, row, column):
    count = count_neighbours(board, row, column)
    return count == 3 or count == 2 and board[row][column] == 1


def next_generation(board):
    return [[int(next_cell(board, r, c)) for c in range(len(board[0]))] for r in range(len(board))]


def advance(board, generations):
    for _ in range(generations):
        board = next_generation(board)
    return board


def population(board):
    return sum(map(sum, board))
