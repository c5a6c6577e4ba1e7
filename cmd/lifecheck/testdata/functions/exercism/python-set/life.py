# want: no-board 0 fails=tick held=unreadable-output
def tick(matrix):
    live = {(r, c) for r, row in enumerate(matrix) for c, cell in enumerate(row) if cell}

    def lives(r, c):
        n = sum((r + dr, c + dc) in live for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc)
        return n == 3 or n == 2 and (r, c) in live

    return {(r, c) for r in range(len(matrix)) for c in range(len(matrix[0])) if lives(r, c)}
