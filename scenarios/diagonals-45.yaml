name: Diagonals on a 45x45 board
description: A cell is alive when one, two or three of the four cells that share a side with it were alive.

# The automaton. There is no input: the start is part of the task.
grid: 45
neighbourhood: von-neumann   # the four cells that share a side
rule: {born: [1, 2, 3], survives: [1, 2, 3]}
generations: 45
seed: {shape: diagonals}

# What a right program writes: 45 images. Students may use any glyphs and titles.
output:
  show: each
  alive: "*"
  dead: " "
  header: "Your Name, Assignment 4"
  title: "Generation {{.Generation}}"

expect:
  stats: {population: 724}
  at:
    0: {stats: {population: 89}}
    1: {stats: {population: 172}}

# The images go to a file whose name the student chooses.
program:
  output: file
  languages: [cpp]

grading:
  feedback: lines      # marks, mistakes, or also the line of each mistake
  weights: {board: 0.9, extras: 0.1}
  # The extras, in equal shares: the assignment's number, the student's name, and three files.
  mentions: ['(?i)assignment\D{0,12}(0?4|four)\b']
  signed: true
  deliverables:
    - "*.{cpp,cc,cxx,c++}"                            # the source
    - output                                          # the file of images, under any name
    - "*.{html,htm,mht,mhtml,doc,docx,odt,rtf,pdf}"   # the written description
  # One slip spoils every image. Where lifecheck proves what the slips are, each
  # costs this share of full marks instead.
  deductions:
    neighbours: 0.25
    rule: 0.25
    edges: 0.15
    generations: 0.1
    input: 0.15
    update: 0.25
    # Set this to 0 if your handout allows cells to change during the scan.
    update/in-place: 0.2
  # What you mark by hand, beside the program's 1 point. A student is held until these are in the marks file.
  rubric:
    - {name: formatting, points: 0.1, description: The source is indented and laid out so that it is easy to read}
    - {name: comments, points: 0.1, description: Comments say what the program and each of its parts do}
    - {name: description, points: 0.2, description: The written description explains how the program works}
