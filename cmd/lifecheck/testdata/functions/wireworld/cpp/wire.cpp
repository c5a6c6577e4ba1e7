// want: pass 10
#include <vector>
enum State { Empty, Head, Tail, Wire };
using Board = std::vector<std::vector<State>>;

int countHeads(const Board &board, int row, int column) {
    int heads = -(board[row][column] == Head);
    for (unsigned r = row - 1; r != row + 2u; r++)
        for (unsigned c = column - 1; c != column + 2u; c++)
            heads += r < board.size() && c < board[r].size() && board[r][c] == Head;
    return heads;
}

State nextCell(const Board &board, int row, int column) {
    int heads = countHeads(board, row, column);
    const State next[] = {Empty, Tail, Wire, heads == 1 || heads == 2 ? Head : Wire};
    return next[board[row][column]];
}

void step(Board &board) {
    Board old = board;
    for (unsigned r = 0; r < old.size(); r++)
        for (unsigned c = 0; c < old[r].size(); c++) board[r][c] = nextCell(old, r, c);
}
