import copy

size = 20
matrix = [[0 for c in range(size + 2)] for r in range(size + 2)]

data = open("life100.txt")
entries = int(data.readline())
while entries > 0:
    pair = data.readline().split()
    matrix[int(pair[0])][int(pair[1])] = 1
    entries = entries - 1
data.close()

generation = 1
while generation <= 5:
    previous = copy.deepcopy(matrix)
    for r in range(1, size + 1):
        for c in range(1, size + 1):
            above = sum(previous[r - 1][c - 1:c + 2])
            below = sum(previous[r + 1][c - 1:c + 2])
            beside = previous[r][c - 1] + previous[r][c + 1]
            adjacent = above + below + beside
            if previous[r][c] == 0 and adjacent == 3:
                matrix[r][c] = 1
            elif adjacent <= 1 or adjacent >= 4:
                matrix[r][c] = 0
    generation += 1

organisms = 0
tenth_column = 0
for r in range(1, size + 1):
    for c in range(1, size + 1):
        if matrix[r][c] == 1:
            print("*", end="")
            organisms = organisms + 1
        else:
            print("-", end="")
    print()
    tenth_column += matrix[r][10]
print("Number in Row 10 --->", sum(matrix[10]))
print("Number in Column 10 --->", tenth_column)
print("Number of living organisms --->", organisms)
