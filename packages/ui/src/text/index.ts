import { en } from "./en/index.ts";

/** All of the app's own words. Another language is another value of this type. */
export const t: typeof en = en;
