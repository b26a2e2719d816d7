// oxlint-disable no-control-regex -- control characters are what this module removes
const ESCAPE_SEQUENCE = /\u001b(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b\n]*(?:\u0007|\u001b\\))/g;
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Drops colours and every character that a terminal would obey. Tabs and newlines stay. */
export const plainText = (text: string) => text.replace(ESCAPE_SEQUENCE, "").replace(CONTROL, "");

export const oneLine = (text: string) => plainText(text).replace(/\s+/g, " ").trim();
