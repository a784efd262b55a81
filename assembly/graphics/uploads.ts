// How anything other than an asset adds work to the VBlank job of one picture.

import { uses } from "./features";

let first: Upload | null = null;
let last: Upload | null = null;

/**
 * Work for the VBlank in which a picture is shown. `writeSettings` runs in an interrupt, so it may neither allocate nor
 * assign an object to a field.
 */
export abstract class Upload {
  /** @internal */
  nextUpload: Upload | null = null;

  /** @internal Has `writeSettings` called once for the picture being drawn, and keeps the object alive until then. */
  queueUpload(): void {
    append(this);
  }

  /** @internal Writes registers and palettes, early in VBlank. The backdrop is written after this. */
  writeSettings(): void {}
}

function append(upload: Upload): void {
  uses.uploads = true;
  const previous = last;
  if (upload.nextUpload !== null || previous === upload) return;
  if (previous === null) first = upload;
  else previous.nextUpload = upload;
  last = upload;
}

export function writeQueuedSettings(): void {
  let upload = first;
  while (upload !== null) {
    upload.writeSettings();
    upload = upload.nextUpload;
  }
}

export function clearUploads(): void {
  while (first !== null) {
    const upload = changetype<Upload>(first);
    first = upload.nextUpload;
    upload.nextUpload = null;
  }
  last = null;
}
