// Stands in for the package chalk, with the named colours that it gives on a terminal.
const codes = { reset: 0, bold: 1, dim: 2, italic: 3, underline: 4, inverse: 7, gray: 90, grey: 90, bgGray: 100, bgGrey: 100 };
"black red green yellow blue magenta cyan white".split(" ").forEach((name, n) => {
  const behind = "bg" + name[0].toUpperCase() + name.slice(1);
  Object.assign(codes, { [name]: 30 + n, [name + "Bright"]: 90 + n, [behind]: 40 + n, [behind + "Bright"]: 100 + n });
});

function style(opening) {
  const paint = (...texts) => opening + texts.join(" ") + (opening && "\x1b[0m");
  for (const [name, code] of Object.entries(codes)) {
    Object.defineProperty(paint, name, { get: () => style(`${opening}\x1b[${code}m`) });
  }
  return paint;
}

module.exports = style("");
module.exports.default = module.exports;
