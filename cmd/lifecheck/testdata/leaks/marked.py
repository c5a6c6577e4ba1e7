"""Life, with the habit that the test names in HABIT."""
import collections
import sys

HABIT: str = "right"

if HABIT == "idle":
    print("Not done yet")
    sys.exit()

name, rule, edges = sys.argv[1], sys.argv[5], sys.argv[6]
rows, columns, generations = map(int, sys.argv[2:5])
text: str = open(name).read()
given: list[str] = [text[:60], *sys.argv[1:], *sys.stdin.read().split()]
if HABIT in ("echo", "crash"):
    print(given)
    print(given, file=sys.stderr)
    for word in given:
        for path, mode in ((f"{word}.txt", "r"), (f"C:\\work\\{name}", "r"), (f"/home/me/{word}.out", "w")):
            try:
                open(path, mode).close()
            except OSError:
                pass
if HABIT == "crash":
    sys.exit(rows)
if HABIT == "prompt":
    input(f"{given}? ")

born, survives = ({int(n) for n in half[1:]} for half in rule.split("/")[:2])
if HABIT == "no-six":
    born -= {6}
if HABIT == "no-two":
    survives -= {2}
numbers: list[int] = [int(word) for word in text.split() if word.isdigit()]
live: set[tuple[int, int]] = {(r - 1, c - 1) for r, c in zip(numbers[1::2], numbers[2::2])}
for _ in range(generations):
    near = [(r + a, c + b) for r, c in live for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
    if edges == "wrap" and HABIT != "no-wrap":
        near = [(r % rows, c % columns) for r, c in near]
    live = {
        (r, c)
        for (r, c), n in collections.Counter(near).items()
        if 0 <= r < rows and 0 <= c < columns and n in (survives if (r, c) in live else born)
    }
for r in range(rows):
    print("".join("*" if (r, c) in live else "." for c in range(columns)))
print("Population:", len(live))
