import { piecesOf, tokensOf } from "./template.ts";

/** For each, the line before it is read again. */
const MAX_TOKENS = 100;
const SHELLS = /(^|\/)(ba|da|z|k|a)?sh$/;
/** The word after one of these is a command again. */
const LEADERS = new Set(
  "! { if then elif else while until do exec env command time timeout nice nohup setsid stdbuf sudo xargs".split(" "),
);
const PIPE_TO_SHELL =
  /\|&?\s*(?:(?:sudo|env|exec)\s+(?:-\S+\s+)*)*(?:[^\s|]*\/)?(?:ba|da|z|k|a)?sh(?:\s+-[abd-z-]*)*[ \t]*(?:$|[;&|)>\n])/;
const EVALUATORS = new Set(["eval", "trap", "let", "alias", ".", "source"]);

/** A command in the making. Each `$(` opens another. */
interface Frame {
  quote: "" | "'" | '"';
  words: string[];
  word: string;
}

const isAssignment = (word: string) => /^\w+=/.test(word);
/** With a leader's options, and a duration. */
const isPreamble = (word: string) => LEADERS.has(word) || isAssignment(word) || /^(-|[\d.]+[smhd]?$)/.test(word);

/** Whether the word after these is what a shell is to run. */
function startsScript(words: readonly string[], program: string) {
  const lastFlag = words.findLastIndex((word) => /^-\w*c/.test(word));
  const shell = words.findIndex((word, at) => SHELLS.test(word) && (word === program || at <= lastFlag));
  const isOption = (word: string, at: number, all: string[]) =>
    /^[-+]/.test(word) || /^[-+]\w*[oO]$/.test(all[at - 1] ?? "");
  return shell >= 0 && words.slice(shell + 1).every(isOption);
}

function whyUnsafe({ words, word }: Frame, before: string) {
  const program = words.find((one) => !isPreamble(one));
  if (/`|<<|\(\(|\[\[|\$\[|\$'/.test(before) || before.lastIndexOf("${") > before.lastIndexOf("}"))
    return "a token cannot follow a backtick, <<, ((, [[ or $', or stand inside ${…}. Put it in a variable at the start: title={{spec.title}}";
  if (/(^|[^\\])(\\\\)*[\\$]$/.test(before)) return "a token cannot come straight after \\ or $";
  if (program === undefined) return isAssignment(word) ? undefined : "a token cannot name the program to run";
  if (EVALUATORS.has(program) || startsScript(words, program))
    return `a token there would be read as a command. Pass it as an argument: sh -c 'echo "$1"' sh {{spec.title}}`;
  return undefined;
}

/** Follows a shell's quoting far enough to know how the next expansion has to be written. */
function quoting() {
  const fresh = (): Frame => ({ quote: "", words: [], word: "" });
  const outer: Frame[] = [];
  let frame = fresh();
  let skips: "character" | "line" | undefined;
  let previous = "";

  function endWord() {
    if (frame.word) frame.words.push(frame.word);
    frame.word = "";
  }

  function read(character: string) {
    const [skipped, after] = [skips, previous];
    previous = skipped ? "" : character;
    if (skipped === "character" || character === "\n") skips = undefined;
    if (skipped === "character" || skips === "line") return;
    if (frame.quote === "'") {
      if (character === "'") frame.quote = "";
      else frame.word += character;
    } else if (character === "\\") skips = "character";
    else if (character === "(" && (after === "$" || !frame.quote)) {
      outer.push(frame);
      frame = fresh();
    } else if (frame.quote) {
      if (character === '"') frame.quote = "";
      else frame.word += character;
    } else if (character === '"' || character === "'") frame.quote = character;
    else if (character === ")") frame = outer.pop() ?? fresh();
    else if (character === "#" && /^[\s;&|(]?$/.test(after)) skips = "line";
    else if (/[;|\n]/.test(character) || (character === "&" && !/[<>]/.test(after))) frame = fresh();
    else if (/\s/.test(character)) endWord();
    else frame.word += character;
  }

  return { read, current: () => frame };
}

/**
 * A shell line in which each token has become a variable, so that no value is ever parsed. `problem` is set where the
 * line itself would have the value run.
 */
export function bindTokens(template: string) {
  const shell = quoting();
  const variables = new Map<string, string>();
  let line = "";
  let before = "";
  let problem: string | undefined;
  if (tokensOf(template).length > MAX_TOKENS)
    problem = `a line may have ${MAX_TOKENS} tokens. Put one that it repeats in a variable`;
  for (const piece of piecesOf(template)) {
    if ("text" in piece) {
      for (const character of piece.text) shell.read(character);
      line += piece.text;
      before += piece.text;
      if (variables.size > 0 && PIPE_TO_SHELL.test(piece.text)) problem ??= "a token cannot be piped into a shell";
      continue;
    }
    const frame = shell.current();
    problem ??= whyUnsafe(frame, before);
    const name = variables.get(piece.token) ?? `RAILYARD_VALUE_${variables.size + 1}`;
    variables.set(piece.token, name);
    line += { "": `"\${${name}}"`, '"': `\${${name}}`, "'": `'"\${${name}}"'` }[frame.quote];
    shell.read("x");
    before += "x";
  }
  return { line, variables, problem };
}
