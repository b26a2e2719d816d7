/** A flag that this many commands have, with the same words, is explained once. */
const SHARED_BY = 3;

const below = (command) => command.commands.flatMap((one) => [one, ...below(one)]);
const pathOf = (command) => (command.parent?.parent ? `${pathOf(command.parent)} ` : "") + command.name();
const flagsOf = (command) => command.options.filter(({ hidden }) => !hidden);

const code = (text) => `\`${text}\``;
const sentence = (text) => text && text.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/\.?$/, ".");

function meaningOf({ description, argChoices, defaultValue, mandatory }) {
  return [
    description,
    argChoices && `one of ${argChoices.map(code).join(", ")}`,
    defaultValue !== undefined && `by default ${code(defaultValue)}`,
    mandatory && "required",
  ]
    .filter(Boolean)
    .join("; ");
}

const flagName = ({ flags }) =>
  flags.replace(/ <(.*)>$/, " $1").replace(/ .*/, (placeholder) => placeholder.toUpperCase());

function argumentName(argument) {
  const name = argument.name().toUpperCase() + (argument.variadic ? "..." : "");
  return argument.required ? name : `[${name}]`;
}

const item = (name, meaning) => `- ${code(name)}${meaning && `: ${meaning}`}`;
const flagItem = (flag) => item(flagName(flag), meaningOf(flag));

/** The flags that many commands have. Of several meanings of one name, only the commonest can be among them. */
function sharedFlags(commands) {
  const uses = new Map();
  for (const flag of commands.flatMap(flagsOf))
    uses.set(flagItem(flag), { name: flag.long, count: (uses.get(flagItem(flag))?.count ?? 0) + 1 });
  const byName = new Map();
  for (const [text, { name, count }] of [...uses].toSorted(([, a], [, b]) => b.count - a.count))
    if (count >= SHARED_BY && !byName.has(name)) byName.set(name, text);
  return [...byName.values()].toSorted((a, b) => a.localeCompare(b, "en"));
}

function entry(command, shared) {
  const usage = [pathOf(command), ...command.registeredArguments.map(argumentName)].join(" ");
  const isShared = (flag) => shared.includes(flagItem(flag));
  const common = flagsOf(command)
    .filter(isShared)
    .map(({ long }) => long);
  const about = [
    sentence(command.description() || command.summary()),
    // Commander has no public way to ask this.
    command.parent._defaultCommandName === command.name() && "The default.",
    common.length > 0 && `(${code(common.join(" "))})`,
  ];
  const details = [
    ...command.registeredArguments.filter(meaningOf).map((one) => item(argumentName(one), meaningOf(one))),
    ...flagsOf(command)
      .filter((flag) => !isShared(flag))
      .map(flagItem),
  ];
  return [item(usage, about.filter(Boolean).join(" ")), ...details.map((line) => `  ${line}`)].join("\n");
}

export function cliReference(program) {
  const shared = sharedFlags(below(program));
  const section = (command) =>
    `## ${command.name()}\n\n${[command, ...below(command)].map((one) => entry(one, shared)).join("\n")}`;
  return [
    "## Common flags",
    "Each command below names, in parentheses, those of these that it takes.",
    shared.join("\n"),
    ...program.commands.toSorted((a, b) => a.name().localeCompare(b.name(), "en")).map(section),
  ].join("\n\n");
}
