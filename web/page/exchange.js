// Links and files, out of the game and into it.
//
// A browser allows each of these only just after a tap, and the game asks in the frame that follows.

import { element, say } from "./build.js";

/** How long a download has to begin, in milliseconds. */
const DOWNLOAD_TIME = 60_000;

/** It leaves out the query, which may hold anything of the player's. */
export function siteAddress() {
  return location.origin + location.pathname;
}

/**
 * Uses a phone's share sheet, or else the clipboard, or else shows the link to be copied by hand.
 * @param {string} address
 * @param {() => void} copied
 */
export async function shareLink(address, copied) {
  try {
    if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
      await navigator.share({ title: "Sugarfall", url: address });
    } else {
      await navigator.clipboard.writeText(address);
      copied();
    }
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!wasCancelled) {
      showLink(address);
    }
  }
}

/** @param {string} address */
function showLink(address) {
  element("link-label", HTMLElement).textContent = say("copy-link");
  element("link-close", HTMLElement).textContent = say("close");
  element("link-dialog", HTMLDialogElement).showModal();
  const field = element("link", HTMLInputElement);
  field.value = address;
  field.select();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} contents
 */
export function downloadFile(name, contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIME);
}

/**
 * @param {number} mostBytes
 * @param {(start?: Uint8Array) => void} opened
 */
export function chooseFile(mostBytes, opened) {
  const chooser = document.createElement("input");
  chooser.type = "file";
  chooser.accept = ".json,application/json";
  chooser.hidden = true;
  chooser.addEventListener("cancel", () => chooser.remove());
  chooser.addEventListener("change", () => {
    chooser.remove();
    chooser.files?.[0]
      ?.slice(0, mostBytes)
      .arrayBuffer()
      .then(
        (bytes) => opened(new Uint8Array(bytes)),
        () => opened(),
      );
  });
  // Safari may drop the answer to a chooser that is not in the document.
  document.body.append(chooser);
  chooser.click();
}
