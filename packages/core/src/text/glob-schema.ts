import { z } from "zod";

/** Each wildcard multiplies the ways in which a long name can fail to match. */
const MAX_WILDCARDS = 6;
const MAX_BRACES = 6;

export const globSchema = z
  .string()
  .trim()
  .min(1)
  .max(300)
  .refine((glob) => (glob.match(/\*+/g)?.length ?? 0) <= MAX_WILDCARDS, `may have at most ${MAX_WILDCARDS} wildcards`)
  .refine((glob) => glob.split("{").length - 1 <= MAX_BRACES, `may have at most ${MAX_BRACES} pairs of braces`)
  .refine(
    (glob) => !/^!?\//.test(glob) && !glob.split("/").includes("..") && glob !== "!",
    "must be a pattern inside the repository, such as src/**",
  );
