SIZE = 20


def neighbours(board, r, c):
    count = 0
    for dr in range(-1, 2):
        for dc in range(-1, 2):
            if dr == 0 and dc == 0:
                continue
            if 0 <= r + dr < SIZE and 0 <= c + dc < SIZE:
                count += board[r + dr][c + dc]
    return count


def step(board):
    after = [[0] * SIZE for _ in range(SIZE)]
    for r in range(0, SIZE):
        for c in range(0, SIZE):
            n = neighbours(board, r, c)
            if board[r][c] and (n == 2 or n == 3):
                after[r][c] = 1
            if not board[r][c] and n == 3:
                after[r][c] = 1
    return after


board = [[0] * SIZE for _ in range(SIZE)]
with open("life100.txt") as file:
    file.readline()
    for line in file:
        r, c = map(int, line.split())
        board[r - 1][c - 1] = 1
for _ in range(5):
    board = step(board)
for row in board:
    print("".join("*" if cell else "." for cell in row))
print("Number in Row 10 --->", sum(board[9]))
print("Number in Column 10 --->", sum(row[9] for row in board))
print("Number of living organisms --->", sum(map(sum, board)))
