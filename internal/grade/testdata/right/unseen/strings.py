import sys

DIM = 20
ALIVE = "@"
DEAD = "."


def read_world(filename):
    world = []
    for _ in range(DIM):
        world.append([DEAD] * DIM)
    tokens = open(filename).read().split()
    how_many = int(tokens[0])
    pos = 1
    for _ in range(how_many):
        line_no = int(tokens[pos]) - 1
        column_no = int(tokens[pos + 1]) - 1
        world[line_no][column_no] = ALIVE
        pos += 2
    return world


def is_alive(world, x, y):
    if x < 0 or x >= DIM:
        return False
    if y < 0 or y >= DIM:
        return False
    return world[x][y] == ALIVE


def fate(world, x, y):
    friends = sum(is_alive(world, x + a, y + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b)
    if is_alive(world, x, y):
        return ALIVE if 1 < friends < 4 else DEAD
    return ALIVE if friends == 3 else DEAD


world = read_world("life100.txt")
for day in range(5):
    world = [[fate(world, x, y) for y in range(DIM)] for x in range(DIM)]
rows = ["".join(cells) for cells in world]
sys.stdout.write("\n".join(rows) + "\n")
print("Number in Row 10 --->", rows[10 - 1].count(ALIVE))
print("Number in Column 10 --->", [text[10 - 1] for text in rows].count(ALIVE))
print("Number of living organisms --->", "".join(rows).count(ALIVE))
