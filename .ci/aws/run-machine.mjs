// Runs a state machine in aws-local-stepfunctions: run-machine.mjs DEFINITION INPUT FUNCTION_URL

import { createRequire } from "node:module";

const { StateMachine } = createRequire(import.meta.url)("aws-local-stepfunctions");
const [definition, input, url] = process.argv.slice(2);

/** @param {unknown} event */
async function invoke(event) {
  const answer = await (await fetch(url, { method: "POST", body: JSON.stringify(event) })).json();
  // The runtime emulator gives a function's error as an answer.
  if (answer.errorMessage) throw Object.assign(new Error(answer.errorMessage), { name: answer.errorType });
  return answer;
}

/** @param {unknown} value what every state is given */
const forEveryState = (value) => new Proxy({}, { get: () => value });

const overrides = {
  taskResourceLocalHandlers: forEveryState(invoke),
  retryIntervalOverrides: forEveryState(1),
};
await new StateMachine(JSON.parse(definition)).run(JSON.parse(input), { overrides }).result.then(
  () => console.log("succeeded"),
  (error) => console.log(`failed: ${error.message}`),
);
