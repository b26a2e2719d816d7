interface Line<Answer> {
  current: Promise<unknown>;
  next?: Promise<Answer>;
}

/**
 * For a question that many ask at once. Each gets an answer that was begun after it asked, and those who ask while one is
 * being made share the next.
 */
export function sharing<Answer>() {
  const lines = new Map<string, Line<Answer>>();

  function begin(key: string, ask: () => Promise<Answer>) {
    const answer = ask();
    const line: Line<Answer> = {
      current: Promise.allSettled([answer]).then(() => line.next === undefined && lines.delete(key)),
    };
    lines.set(key, line);
    return answer;
  }

  return (key: string, ask: () => Promise<Answer>) => {
    const line = lines.get(key);
    return line ? (line.next ??= line.current.then(() => begin(key, ask))) : begin(key, ask);
  };
}
