# want: crashed 0 fails=alive,cell,count,run,step held=asks-question
SIZE = int(input("Size? "))
OFFSETS = []
for dr in (-1, 0, 1):
    for dc in (-1, 0, 1):
        if dr or dc:
            OFFSETS.append((dr, dc))


def count_neighbours(board, row, column):
    count = 0
    for dr, dc in OFFSETS:
        if 0 <= row + dr < SIZE and 0 <= column + dc < len(board[0]):
            count += board[row + dr][column + dc]
    return count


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
