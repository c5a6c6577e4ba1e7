// want: build-failed 0
// says: life.js:3
function tick(matrix {
}
