from collections import Counter

ROWS, COLS = 20, 20
STEPS = 5


def load(path):
    with open(path) as f:
        values = [int(word) for word in f.read().split()]
    return {(values[k], values[k + 1]) for k in range(1, len(values), 2)}


def advance(alive):
    touching = Counter()
    for y, x in alive:
        for dy in (-1, 0, 1):
            for dx in (-1, 0, 1):
                if dy != 0 or dx != 0:
                    touching[(y + dy, x + dx)] += 1
    result = set()
    for (y, x), n in touching.items():
        if y < 1 or y > ROWS or x < 1 or x > COLS:
            continue
        if n == 3 or (n == 2 and (y, x) in alive):
            result.add((y, x))
    return result


def main():
    alive = load("life100.txt")
    done = 0
    while done < STEPS:
        alive = advance(alive)
        done += 1
    for y in range(1, ROWS + 1):
        print("".join("#" if (y, x) in alive else "-" for x in range(1, COLS + 1)))
    print("Number in Row 10:", len([x for y, x in alive if y == 10]))
    print("Number in Column 10:", len([y for y, x in alive if x == 10]))
    print("Number of living organisms:", len(alive))


main()
