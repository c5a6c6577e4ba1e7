OFFSETS = []
for dr in (-1, 0, 1):
    for dc in (-1, 0, 1):
        if dr or dc:
            OFFSETS.append((dr, dc))


def count_neighbours(board, row, column):
    count = 0
    for dr, dc in OFFSETS:
        if 0 <= row + dr < len(board) and 0 <= column + dc < len(board[0]):
            count += board[row + dr][column + dc]
    return count
