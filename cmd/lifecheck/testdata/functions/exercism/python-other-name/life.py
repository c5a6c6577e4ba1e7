# want: no-entry-point 0 fails=tick held=no-main
# says: found no tick(board); the nearest is ticks(matrix)
def ticks(matrix):
    live = {(r, c) for r, row in enumerate(matrix) for c, cell in enumerate(row) if cell}

    def lives(r, c):
        n = sum((r + dr, c + dc) in live for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc)
        return n == 3 or n == 2 and (r, c) in live

    return [[int(lives(r, c)) for c in range(len(row))] for r, row in enumerate(matrix)]
