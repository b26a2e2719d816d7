export const MAX_INPUT_CHARACTERS = 65_536;

/**
 * Sends what is typed, in order: one request at a time, with whatever has gathered meanwhile. After a failure the rest is
 * dropped, because the end of a command must not arrive without its beginning.
 */
export function makeTypist(send: (text: string) => Promise<unknown>, onFailure: (error: unknown) => void) {
  let waiting = "";
  let isSending = false;

  async function drain() {
    isSending = true;
    try {
      while (waiting) {
        const text = waiting.slice(0, MAX_INPUT_CHARACTERS).replace(/(?<=.)[\ud800-\udbff]$/s, "");
        waiting = waiting.slice(text.length);
        await send(text);
      }
    } catch (error) {
      waiting = "";
      onFailure(error);
    }
    isSending = false;
  }

  return (text: string) => {
    waiting += text;
    if (!isSending) void drain();
  };
}
