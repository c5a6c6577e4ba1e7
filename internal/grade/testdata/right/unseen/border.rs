use std::fs;

const SIDE: usize = 20;

fn tick(old: &Vec<Vec<u32>>) -> Vec<Vec<u32>> {
    let mut fresh = vec![vec![0; SIDE + 2]; SIDE + 2];
    for y in 1..SIDE + 1 {
        for x in 1..SIDE + 1 {
            let mut near = 0;
            for line in y - 1..y + 2 {
                near += old[line][x - 1] + old[line][x] + old[line][x + 1];
            }
            near -= old[y][x];
            if near == 3 || (old[y][x] == 1 && near == 2) {
                fresh[y][x] = 1;
            }
        }
    }
    fresh
}

fn main() {
    let text = fs::read_to_string("life100.txt").unwrap();
    let values: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut world = vec![vec![0; SIDE + 2]; SIDE + 2];
    for pair in values[1..].chunks(2) {
        world[pair[0]][pair[1]] = 1;
    }
    let mut age = 0;
    while age < 5 {
        world = tick(&world);
        age += 1;
    }
    let (mut in_row, mut in_column, mut living) = (0, 0, 0);
    for y in 1..=SIDE {
        for x in 1..=SIDE {
            print!("{}", if world[y][x] > 0 { '*' } else { '.' });
            living += world[y][x];
        }
        println!();
        in_row += world[10][y];
        in_column += world[y][10];
    }
    println!("Number in Row 10 ---> {}", in_row);
    println!("Number in Column 10 ---> {}", in_column);
    println!("Number of living organisms ---> {}", living);
}
