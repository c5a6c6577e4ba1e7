# want: wrong-board 7 fails=step update/in-place
import random
import typing as tp

import pygame
from pygame.locals import *

Grid = tp.List[tp.List[int]]


class GameOfLife:
    def __init__(self, size: tp.Tuple[int, int], randomize: bool = True, max_generations=float("inf")) -> None:
        self.rows, self.cols = size
        self.screen = pygame.display.set_mode((640, 480))
        self.prev_generation = self.create_grid()
        self.curr_generation = self.create_grid(randomize)

    def create_grid(self, randomize: bool = False) -> Grid:
        return [[random.randint(0, int(randomize)) for _ in range(self.cols)] for _ in range(self.rows)]

    def get_neighbours(self, cell):
        row, col = cell
        near = [(r, c) for r in range(row - 1, row + 2) for c in range(col - 1, col + 2) if (r, c) != cell]
        return [self.curr_generation[r][c] for r, c in near if 0 <= r < self.rows and 0 <= c < self.cols]

    def step(self) -> None:
        grid = self.curr_generation
        for r in range(self.rows):
            for c in range(self.cols):
                n = sum(self.get_neighbours((r, c)))
                grid[r][c] = int(n == 3 or n == 2 and self.curr_generation[r][c] == 1)
        self.prev_generation, self.curr_generation = self.curr_generation, grid


game = GameOfLife((20, 20))
while True:
    for event in pygame.event.get():
        pass
    game.step()
