// Stands in for the package readline-sync.
const { ask } = require("./console.cjs");

exports.question = (text) => (ask(text) || "").trim();
exports.prompt = () => exports.question("> ");
exports.questionInt = (text) => parseInt(exports.question(text), 10);
exports.questionFloat = (text) => parseFloat(exports.question(text));
exports.keyIn = (text) => exports.question(text).charAt(0);
exports.keyInYN = exports.keyInYNStrict = (text) => /^y/i.test(exports.question(text));
exports.keyInPause = () => {};
