# want: pass 3
def step(b, wrap=False):
    h, w = len(b), len(b[0])
    def at(r, c):
        if wrap:
            return b[r % h][c % w]
        return b[r][c] if 0 <= r < h and 0 <= c < w else 0
    def new(r, c):
        n = sum(at(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)) - b[r][c]
        return int(n == 3 or n == 2 and b[r][c] == 1)
    return [[new(r, c) for c in range(w)] for r in range(h)]

