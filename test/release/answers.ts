// What a release said of its own data. A later one must say all of it too, and may say more.

/** These are worded or timed when they are asked for. */
const UNFROZEN = new Set(["message", "next", "remedy", "advice", "notes", "verbs", "syncedAt", "budgets"]);

const withoutUnfrozen = (answer) =>
  JSON.parse(JSON.stringify(answer, (key, value) => (UNFROZEN.has(key) ? undefined : value)));

async function answerTo(railyard, name, input, count) {
  const result = railyard[name](input);
  if (result instanceof Promise) return result;
  const items = [];
  for await (const item of result) if (items.push(item) === count) break;
  // An entry's id is its place in the file, which moves with the length of the paths before it.
  return name === "readLog" ? items.map(({ id: _id, ...entry }) => entry) : items;
}

/** Each question is an operation's name, its input and, for a stream that does not end, a number of items. */
export async function ask(railyard, questions) {
  const answers = [];
  for (const [name, input, count] of questions)
    answers.push({ name, input, count, answer: withoutUnfrozen(await answerTo(railyard, name, input, count)) });
  return answers;
}

function missing(said, says, place) {
  const change = `${place} was ${JSON.stringify(said)}, and is ${JSON.stringify(says)}`.slice(0, 400);
  if (said === null || typeof said !== "object") return said === says ? [] : [change];
  if (says === null || typeof says !== "object") return [change];
  if (Array.isArray(said) && said.length !== says.length)
    return [`${place} had ${said.length}, and has ${says.length}`];
  return Object.entries(said).flatMap(([key, value]) => missing(value, says[key], `${place}.${key}`));
}

/** What Railyard no longer says. */
export async function lostFrom(railyard, answers) {
  const lost = [];
  for (const { name, input, count, answer } of answers) {
    const found = await answerTo(railyard, name, input, count).then(
      (says) => missing(answer, says, name),
      ({ code }) => [`${name} is refused with ${code}`],
    );
    lost.push(...found);
  }
  return lost;
}
