name: Life on a 20x20 grid
description: Read the starting cells from life100.txt, run five generations, and print the board and three counts.

# The automaton.
grid: 20x20            # rows x columns
edges: dead            # dead, wrap, mirror or alive
neighbourhood: moore   # the eight cells around
rule: B3/S23           # born with 3 live neighbours, survives with 2 or 3
generations: 5

# What a right program prints. Students may use any glyphs, labels and wording.
output:
  show: last
  alive: "*"
  dead: " "
  ruler: true
  stats:
    - {of: row 10, label: "Number in Row 10 ---> "}
    - {of: column 10, label: "Number in Column 10 ---> "}
    - {of: population, label: "Number of living organisms ---> "}

# How a student's program is given each case's starting cells.
program:
  input: {file: life100.txt, format: counted-pairs}
  limits: {time: 2s, memory: 512MiB}

grading:
  feedback: lines      # marks, mistakes, or also the line of each mistake
  weights: {board: 0.7, stats: 0.3}
  # One slip fails every case. Where lifecheck proves what the slips are, each
  # costs this share of full marks instead.
  deductions:
    neighbours: 0.2
    rule: 0.2
    edges: 0.15
    update: 0.25
    generations: 0.1
    input: 0.15
    stats: 0.1
    stats/not-printed: 0.3

cases:
  # handout-start.txt is not the lab's own data file, which lifecheck may not
  # ship. Its 137 cells were computed backwards from the board that the handout
  # prints, so they too give that board and 8, 5, 88. To use the real file, put
  # life100.txt beside this one and write: seed: {file: life100.txt}
  - name: handout
    points: 4
    seed: {file: handout-start.txt}
    expect:
      stats: {row 10: 8, column 10: 5, population: 88}
      board: |
        ......**............
        .....*.*............
        ......*........**...
        .............**..*..
        .............**.**..
        ............*.*.**..
        ..........*.**......
        ..........*.........
        .......***..**......
        .....**.**.**.**....
        .....******.........
        ......**.****.**....
        .......*..**..***...
        ......*..*.***.**...
        .......**.....**.*..
        ......**......**..*.
        .....*.*....**....*.
        .....*.*...***....*.
        .....*....*..*.**...
        ....................

  # Of a hidden case, students see only its name, verdict and points.
  - name: crowded
    points: 2
    hidden: true
    seed: {random: {cells: 170, key: 1}}
  - name: sparse
    points: 2
    hidden: true
    seed:
      - random: {cells: 50, size: 10x10, key: 2}
      # Beginners often write each corner out by itself. Random boards seldom show
      # a slip there; these cells do, whichever corner it is in.
      - cells: [[1, 1], [1, 4], [2, 2], [2, 4], [3, 2], [3, 3], [3, 4], [4, 4]]
      - cells: [[1, 17], [1, 20], [2, 18], [2, 19], [3, 17], [4, 18], [4, 19], [4, 20]]
      - cells: [[17, 1], [17, 3], [17, 4], [19, 1], [19, 2], [19, 3], [20, 2], [20, 3], [20, 4]]
      - cells: [[17, 17], [17, 19], [17, 20], [19, 18], [19, 20], [20, 19]]
  - name: every-edge
    points: 2
    hidden: true
    seed:
      - {shape: border}
      - {random: {cells: 80, key: 3}}
