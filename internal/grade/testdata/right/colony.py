class Colony:
    def __init__(self, height, width):
        self.height = height
        self.width = width
        self.cells = [[False for j in range(width)] for i in range(height)]

    def count(self, row, col):
        total = 0
        for i in range(max(0, row - 1), min(self.height, row + 2)):
            for j in range(max(0, col - 1), min(self.width, col + 2)):
                if self.cells[i][j]:
                    total += 1
        if self.cells[row][col]:
            total -= 1
        return total

    def tick(self):
        fresh = [line[:] for line in self.cells]
        for row in range(self.height):
            for col in range(self.width):
                near = self.count(row, col)
                if near < 2 or near > 3:
                    fresh[row][col] = False
                elif near == 3:
                    fresh[row][col] = True
        self.cells = fresh

    def show(self):
        in_row = 0
        in_col = 0
        living = 0
        for i in range(self.height):
            text = ""
            for j in range(self.width):
                if self.cells[i][j]:
                    text += "*"
                    living += 1
                    if i == 9:
                        in_row += 1
                    if j == 9:
                        in_col += 1
                else:
                    text += "."
            print(text)
        print("Number in Row 10 --->", in_row)
        print("Number in Column 10 --->", in_col)
        print("Number of living organisms --->", living)


colony = Colony(20, 20)
lines = open("life100.txt").read().splitlines()
for k in range(1, int(lines[0]) + 1):
    parts = lines[k].split()
    colony.cells[int(parts[0]) - 1][int(parts[1]) - 1] = True
for generation in range(1, 6):
    colony.tick()
colony.show()
