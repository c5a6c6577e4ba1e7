# want: pass 10
def next_cell(cells, i):
    left, centre, right = ([0] + cells + [0])[i:i + 3]
    return left ^ (centre | right)


def next_row(cells):
    return [next_cell(cells, i) for i in range(len(cells))]
