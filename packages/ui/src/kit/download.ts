/** Hands a text or bytes to the browser, to be saved as a file. */
export function saveFile(fileName: string, content: string | Uint8Array<ArrayBuffer>, type: string) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
