// Stands in for the package prompt-sync.
const { ask } = require("./console.cjs");

module.exports = () => (question, fallback) => ask(question) || (typeof fallback === "string" ? fallback : "");
