var fs = require("fs");
var N = 20;

function key(x, y) {
  return x * 100 + y;
}

function nextDay(living) {
  var born = new Set();
  for (var x = 1; x <= N; x++) {
    for (var y = 1; y <= N; y++) {
      var company = 0;
      for (var p = x - 1; p <= x + 1; p++) {
        for (var q = y - 1; q <= y + 1; q++) {
          if ((p != x || q != y) && living.has(key(p, q))) company += 1;
        }
      }
      var wasAlive = living.has(key(x, y));
      if (company == 3 || (wasAlive && company == 2)) born.add(key(x, y));
    }
  }
  return born;
}

var input = fs.readFileSync("life100.txt", "utf8").match(/\d{1,}/g).map(Number);
var living = new Set();
for (var k = 0; k < input[0]; k++) living.add(key(input[2 * k + 1], input[2 * k + 2]));
for (var day = 0; day < 5; day++) living = nextDay(living);
var tenthRow = 0;
var tenthColumn = 0;
for (var i = 1; i <= N; i++) {
  var out = "";
  for (var j = 1; j <= N; j++) out = out + (living.has(key(i, j)) ? "*" : ".");
  console.log(out);
  if (living.has(key(10, i))) tenthRow++;
  if (living.has(key(i, 10))) tenthColumn++;
}
console.log("Number in Row 10 ---> " + tenthRow);
console.log("Number in Column 10 ---> " + tenthColumn);
console.log("Number of living organisms ---> " + living.size);
