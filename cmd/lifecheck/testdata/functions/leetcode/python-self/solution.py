# want: wrong-board 9 fails=in-place neighbours/self-counted
class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        old = deepcopy(board)
        for r, c in product(range(len(board)), range(len(board[0]))):
            n = sum(sum(row[max(c - 1, 0):c + 2]) for row in old[max(r - 1, 0):r + 2])
            board[r][c] = int(n == 3 or n == 2 and old[r][c] == 1)
