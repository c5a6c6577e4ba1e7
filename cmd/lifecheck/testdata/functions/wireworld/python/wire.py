# want: pass 10
EMPTY, HEAD, TAIL, WIRE = ".Ht#"


def count_heads(board, row, column):
    near = [(row + r, column + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    return sum(board[r][c] == HEAD for r, c in near if 0 <= r < len(board) and 0 <= c < len(board[0]))


def next_cell(board, row, column):
    cell = board[row][column]
    if cell == WIRE and count_heads(board, row, column) in (1, 2):
        return HEAD
    return {HEAD: TAIL, TAIL: WIRE}.get(cell, cell)


def step(board):
    board[:] = [[next_cell(board, r, c) for c in range(len(board[0]))] for r in range(len(board))]
