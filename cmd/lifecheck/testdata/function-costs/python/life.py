def countNeighbours(board, row, column):
    count = -board[row][column]
    for r in range(max(row - 1, 0), min(row + 2, len(board))):
        for c in range(max(column - 1, 0), min(column + 2, len(board[0]))):
            count += board[r][c]
    return count


def nextCell(board, row, column):
    count = countNeighbours(board, row, column)
    return int(count == 3 or count == 2 and board[row][column] == 1)


def nextGeneration(board):
    return [[nextCell(board, r, c) for c in range(len(board[0]))] for r in range(len(board))]


def evolve(board, generations):
    for _ in range(generations):
        board = nextGeneration(board)
    return board


def population(board):
    return sum(map(sum, board))


if __name__ == "__main__":
    start = [[int(cell == "*") for cell in line.strip()] for line in open("start.txt")]
    for row in evolve(start, 5):
        print("".join(".*"[cell] for cell in row))
