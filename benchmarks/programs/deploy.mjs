// A spinner in node, over three steps that each tell how long they took.
import { setTimeout as sleep } from "node:timers/promises";

for (const [step, length] of [["Building", 1200], ["Uploading", 1500], ["Checking", 700]]) {
  const began = performance.now();
  let turn = 0;
  const draw = () => process.stdout.write(`\r\x1b[36m${"⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"[turn++ % 10]}\x1b[0m ${step}`);
  const spinner = setInterval(draw, 80);
  await sleep(length);
  clearInterval(spinner);
  console.log(`\r\x1b[32m✔\x1b[0m ${step} took ${Math.round(performance.now() - began)} ms`);
}
