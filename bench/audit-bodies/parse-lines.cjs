// The quickest plain way that we found to call JSON.parse on each line: blocking reads, and each line decoded alone.
const { openSync, readSync } = require('node:fs');

const file = openSync(process.argv[2], 'r');
const buffer = Buffer.allocUnsafe(2 ** 23);
for (let held = 0, size = 1; size > 0; ) {
  size = readSync(file, buffer, held, 2 ** 19);
  const bytes = buffer.subarray(0, held + size);
  let start = 0;
  for (let end = bytes.indexOf(10, held); end !== -1; end = bytes.indexOf(10, start)) {
    JSON.parse(bytes.toString('utf8', start, end));
    start = end + 1;
  }
  held = start === 0 ? bytes.length : bytes.copy(buffer, 0, start);
}
