# want: pass 10
import random
from tkinter import *

root = Tk()


class GameOfLife(Frame):
    def __init__(self, width, height):
        super().__init__(root)
        self.pack()
        self.board = [[int(random.random() < 0.5)] * width for _ in range(height)]

    def livingNeighbors(self, row, col):
        near = self.board[max(row - 1, 0):row + 2]
        return sum(sum(cells[max(col - 1, 0):col + 2]) for cells in near) - self.board[row][col]

    def tick(self):
        self.board = [[int(self.livingNeighbors(r, c) in (3, 3 - cell)) for c, cell in enumerate(cells)]
                      for r, cells in enumerate(self.board)]


root.mainloop()
