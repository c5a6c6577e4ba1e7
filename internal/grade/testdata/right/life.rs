const N: i32 = 20;
type Board = [[bool; 20]; 20];

fn neighbours(board: &Board, r: i32, c: i32) -> i32 {
    let mut count = 0;
    for dr in -1..=1 {
        for dc in -1..=1 {
            let (y, x) = (r + dr, c + dc);
            if (dr != 0 || dc != 0) && y >= 0 && y < N && x >= 0 && x < N {
                count += board[y as usize][x as usize] as i32;
            }
        }
    }
    count
}

fn main() {
    let text = std::fs::read_to_string("life100.txt").unwrap();
    let mut board: Board = [[false; 20]; 20];
    for line in text.lines().skip(1) {
        let mut cell = line.split_whitespace().map(|word| word.parse().unwrap_or(1usize));
        board[cell.next().unwrap() - 1][cell.next().unwrap() - 1] = true;
    }
    for _generation in 0..5 {
        let old = board;
        for r in 0..20 {
            for c in 0..20 {
                let n = neighbours(&old, r as i32, c as i32);
                board[r][c] = n == 3 || (n == 2 && old[r][c]);
            }
        }
    }
    for row in board {
        println!("{}", row.map(|alive| if alive { "*" } else { "." }).concat());
    }
    println!("Number in Row 10 ---> {}", board[9].iter().filter(|alive| **alive).count());
    println!("Number in Column 10 ---> {}", board.iter().filter(|row| row[9]).count());
    println!("Number of living organisms ---> {}", board.iter().flatten().filter(|alive| **alive).count());
}
