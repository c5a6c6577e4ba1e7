// Runs before a student's program, so that standard input and output behave as at a keyboard.
// Like every stand-in, it keeps to the syntax of Node 12.
const fs = require("fs");

// A full pipe must make the program wait: what Node queues instead is lost in a stall or an exit.
const pipe = process.stdout._handle;
if (pipe && pipe.setBlocking) pipe.setBlocking(true);

function readLine() {
  const bytes = [], one = Buffer.alloc(1);
  for (;;) {
    let n;
    try {
      n = fs.readSync(0, one);
    } catch (e) {
      if (e.code === "EAGAIN") continue;
      n = 0;
    }
    if (n === 0 && bytes.length === 0) return null;
    if (n === 0 || one[0] === 10) return Buffer.from(bytes).toString();
    bytes.push(one[0]);
  }
}

exports.ask = (question = "") => {
  process.stdout.write(String(question));
  return readLine();
};
if (!globalThis.prompt) globalThis.prompt = exports.ask;

// From a pipe, readline gives out every line at once, and those that no question awaits are lost.
if (process.env.LIFECHECK_QUESTIONS) {
  const { PassThrough } = require("stream");
  for (const readline of [require("readline"), require("readline").promises].filter(Boolean)) {
    const create = readline.createInterface;
    readline.createInterface = (...args) => {
      const options = args[0] && args[0].input ? args[0] : { input: args[0], output: args[1] };
      if (options.input !== process.stdin) return create(...args);
      const input = new PassThrough(), lines = create({ ...options, input, terminal: false });
      const type = () => {
        const line = input.writableEnded ? null : readLine();
        if (line === null) input.end();
        else input.write(line + "\n");
        return line !== null;
      };
      const question = lines.question;
      lines.question = (...given) => {
        setImmediate(type);
        return question.apply(lines, given);
      };
      const keepTyping = () => !lines.closed && type() && setImmediate(keepTyping);
      lines.on("newListener", (event) => event === "line" && setImmediate(keepTyping));
      return lines;
    };
  }
}

require("module").syncBuiltinESMExports();
