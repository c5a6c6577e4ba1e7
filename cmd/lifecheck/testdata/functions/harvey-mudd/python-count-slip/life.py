# want: wrong-board 9 fails=count,step neighbours/self-counted
# says: board)` returned 3; that cell has 2 live neighbours.
def createBoard(width, height):
    return [[0] * width for row in range(height)]


def countNeighbors(row, col, A):
    count = 0
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            count += A[r][c]
    return count


def next_life_generation(A):
    B = createBoard(len(A[0]), len(A))
    for row in range(1, len(A) - 1):
        for col in range(1, len(A[0]) - 1):
            n = countNeighbors(row, col, A)
            if n == 3 or n == 2 and A[row][col] == 1:
                B[row][col] = 1
    return B
