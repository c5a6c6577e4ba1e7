# want: build-failed 0
# says: line 3
def tick(matrix)
    return matrix
