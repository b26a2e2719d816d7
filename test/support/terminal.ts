import { stripVTControlCharacters } from "node:util";

/** A terminal as a person uses it. `sees` reads on from its last match, and gives the new one. */
export function atTerminal(api, { id: terminalId }) {
  let [after, unread] = [0, ""];
  const found = (pattern) => pattern.exec(stripVTControlCharacters(unread));
  async function sees(pattern) {
    if (!found(pattern))
      for await (const { id, text } of api.readTerminal({ terminalId, after })) {
        [after, unread] = [id, unread + text];
        if (found(pattern)) break;
      }
    const match = found(pattern);
    if (!match)
      throw new Error(`The terminal ended without ${pattern}, after: ${stripVTControlCharacters(unread).slice(-2000)}`);
    unread = match.input.slice(match.index + match[0].length);
    return match;
  }
  const type = (text) => api.writeTerminal({ terminalId, text });
  return {
    terminalId,
    sees,
    type,
    /** Gives what a shell prints for the line. */
    async run(line) {
      await type(`echo "<"'<'; ${line}; echo ">"'>'\r`);
      return (await sees(/<<\r\n(.*?)>>\r\n/s))[1].replaceAll("\r\n", "\n").trim();
    },
  };
}
