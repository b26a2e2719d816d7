const OBJECT_ID = /^([0-9a-f]{40}|[0-9a-f]{64})$/;
const MOST_ANSWERS = 4;

/** Keeps the latest answers about objects, which never change. A name that is no object's id is asked about each time. */
export function remembering<Ids extends string[], Answer>(ask: (...ids: Ids) => Promise<Answer>) {
  const answers = new Map<string, Answer>();
  return async (...ids: Ids) => {
    if (!ids.every((id) => OBJECT_ID.test(id))) return ask(...ids);
    const key = ids.join();
    const answer = answers.get(key) ?? (await ask(...ids));
    answers.set(key, answer);
    for (const old of [...answers.keys()].slice(0, -MOST_ANSWERS)) answers.delete(old);
    return answer;
  };
}
