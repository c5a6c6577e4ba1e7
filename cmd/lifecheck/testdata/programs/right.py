numbers = [int(word) for word in open("life100.txt").read().split()]
live = set(zip(numbers[1::2], numbers[2::2]))
SIDE = range(1, 21)

for generation in range(5):
    following = set()
    for r in SIDE:
        for c in SIDE:
            count = sum((r + i, c + j) in live for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
            if count == 3 or count == 2 and (r, c) in live:
                following.add((r, c))
    live = following

for r in SIDE:
    print("".join("#" if (r, c) in live else "." for c in SIDE))
print("row 10:", sum(r == 10 for r, c in live))
print("column 10:", sum(c == 10 for r, c in live))
print("total:", len(live))
