# want: crashed 0 fails=tick held=missing-library
import course_helpers


def tick(matrix):
    return course_helpers.step(matrix)
