const classOf = (character: string) => [/[a-z]/, /[A-Z]/, /\d/].findIndex((pattern) => pattern.test(character));

/** How often small letters, capitals and digits take turns: about 0.6 in random base64, 0.45 in hex, and less in words. */
function restlessness(value: string) {
  const classes = value
    .slice(0, 200)
    .split("")
    .map(classOf)
    .filter((kind) => kind >= 0);
  return classes.filter((kind, index) => index > 0 && kind !== classes[index - 1]).length / classes.length;
}

const isTokenLike = (value: string) => /^[\w+/=.~-]{20,}$/.test(value) && /\d/.test(value);

/** True of hashes and ids as well as keys. */
export const looksGenerated = (value: string) => isTokenLike(value) && restlessness(value) >= 0.28;

const shareOfVowels = (value: string) => value.replace(/[^aeiou]/gi, "").length / value.length;

/** Leaves out hex, and names in camel case, which change case often too but have twice the vowels. */
export const looksLikeKey = (value: string) =>
  isTokenLike(value) &&
  /[a-z]/.test(value) &&
  /[A-Z]/.test(value) &&
  restlessness(value) - shareOfVowels(value) >= 0.18;

export const isPlaceholder = (value: string) =>
  /example|placeholder|redacted|dummy|change[-_]?me|your[-_]|(.)\1{7}/i.test(value);
