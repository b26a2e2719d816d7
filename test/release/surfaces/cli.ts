import { anyOf } from "./json-schema.ts";

/** Of one of commander's arguments or options. */
function valueOf({ argChoices, variadic }) {
  const value = argChoices ? anyOf(argChoices.map((choice) => `'${choice}'`)) : "string";
  return variadic ? anyOf([value, { "[]": value }]) : value;
}

function entryOf(command) {
  const takes = {};
  const defaults = {};
  for (const [index, argument] of command.registeredArguments.entries()) {
    takes[`${index + 1}${argument.required ? "" : "?"}`] = valueOf(argument);
    if (argument.defaultValue !== undefined) defaults[index + 1] = argument.defaultValue;
  }
  for (const option of command.options.filter(({ hidden }) => !hidden)) {
    const value = anyOf([option.required ? [] : "switch", option.required || option.optional ? valueOf(option) : []]);
    for (const flag of [option.short, option.long].filter(Boolean)) takes[flag + (option.mandatory ? "" : "?")] = value;
    if (option.defaultValue !== undefined) defaults[option.long] = option.defaultValue;
  }
  // Commander has no getter for it.
  const usual = command._defaultCommandName;
  return { takes, ...(Object.keys(defaults).length > 0 && { defaults }), ...(usual && { usual }) };
}

/** Each command by the words that call it, with its arguments by position, and its flags. */
export function cliSurface(program) {
  const entriesOf = (command, words) => [
    [words.join(" "), entryOf(command)],
    ...command.commands.flatMap((one) =>
      [one.name(), ...one.aliases()].flatMap((name) => entriesOf(one, [...words, name])),
    ),
  ];
  return { entries: Object.fromEntries(entriesOf(program, [program.name()])), types: {} };
}
