# want: wrong-board 9 fails=cell,step edges/wrapped
# says: gave a row with
def next_cell(cells, i):
    left, centre, right = cells[i - 1], cells[i], cells[(i + 1) % len(cells)]
    return left ^ (centre | right)


def next_row(cells):
    return [next_cell(cells, i) for i in range(len(cells))]
