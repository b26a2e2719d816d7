/** What is left of a name when letter case, width, accents' form, spaces and punctuation do not count. */
export const keyword = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
