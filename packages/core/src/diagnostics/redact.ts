import { credentialsByContext, privateKeysIn, tokensIn } from "../secrets/formats.ts";
import { secretSettingsIn } from "../secrets/known.ts";
import { formsOf, MASK } from "../secrets/mask.ts";

const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}\.[a-z]{2,24}\b/gi;
const LOGIN_IN_ADDRESS = /(?<=:\/\/)[^\s/@]{1,500}@/g;
const AFTER_A_CUE = /(\/sign-in#|\b(?:Bearer|Basic) )[\w.~+/=-]{12,}/g;

/** For text that leaves the machine: without the secrets that are known, whatever looks like one, and who the user is. */
export function redactor(known: readonly string[], homes: readonly string[]) {
  return (text: string) => {
    const found = [...tokensIn(text), ...credentialsByContext(text), ...secretSettingsIn("", text)].map(
      ({ value }) => value,
    );
    const values = new Set([...known.flatMap(formsOf), ...found, ...privateKeysIn(text).flatMap(({ lines }) => lines)]);
    const masked = [...values]
      .filter(Boolean)
      .toSorted((a, b) => b.length - a.length)
      .reduce((rest, value) => rest.replaceAll(value, MASK), text)
      .replace(LOGIN_IN_ADDRESS, `${MASK}@`)
      .replace(AFTER_A_CUE, `$1${MASK}`)
      .replace(EMAIL, "[email]");
    return homes.filter((home) => home.length > 1).reduce((rest, home) => rest.replaceAll(home, "~"), masked);
  };
}
