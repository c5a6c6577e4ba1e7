const gol = new GameOfLife(25, 20);
const table = document.createElement("tbody");
document.getElementById("step_btn").addEventListener("click", () => gol.tick());
