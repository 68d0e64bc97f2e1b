// Downloads, and what to tell a student when one fails.

/** As src/formats/table/limits.rs has it. Past this, the lab refuses the bytes whatever they are. */
const MOST_BYTES = 20 << 20;
/** Milliseconds without a byte, after which a download is given up. */
const PATIENCE = 20_000;
/** The custom section that the build puts at the very end of each WebAssembly file. */
const MARK = /build([0-9a-f]{16})$/;

/**
 * @typedef {object} Options
 * @property {string} [what] the file in a student's words; by default its address
 * @property {RequestCache} [cache]
 * @property {number} [patience]
 */

/** A failed download, and what may cure it: trying again, or reloading the page. */
export class DownloadError extends Error {
  /**
   * @param {string} message
   * @param {"retry" | "reload"} remedy
   * @param {unknown} [cause]
   */
  constructor(message, remedy, cause) {
    super(message, { cause });
    this.remedy = remedy;
  }
}

/**
 * The bytes at an address, or enough of them to be refused as too many.
 * @param {string | URL} url
 * @param {Options} options
 */
export async function fetchBytes(url, { what, cache, patience = PATIENCE } = {}) {
  /** @type {(reason: string, cause?: unknown) => Error} */
  const failure = (reason, cause) =>
    new DownloadError(`Could not download ${what ?? url}. ${reason}`, "retry", cause);
  const download = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const waitAgain = () => {
    clearTimeout(timer);
    timer = setTimeout(() => download.abort(), patience);
  };
  /** @type {Response | undefined} */
  let response;
  try {
    waitAgain();
    response = await fetch(url, { cache, signal: download.signal });
    waitAgain();
    if (response.ok) return await readBody(response, waitAgain);
  } catch (cause) {
    const advice = "Check your connection, and try again.";
    if (download.signal.aborted) throw failure(`The server stopped answering. ${advice}`, cause);
    if (response) throw failure(`Only part of it arrived. ${advice}`, cause);
    throw failure(advice + hintForAuthor(url, { isOwn: what !== undefined }), cause);
  } finally {
    clearTimeout(timer);
  }
  const trouble = response.status === 404 ? "does not have it" : "would not send it";
  throw failure(`The server ${trouble} (status ${response.status}).`);
}

/**
 * @param {Response} response
 * @param {() => void} onProgress
 */
async function readBody(response, onProgress) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      onProgress();
      output.enqueue(chunk);
      size += chunk.length;
      if (size > MOST_BYTES) output.terminate();
    },
  });
  return new Uint8Array(await new Response(response.body?.pipeThrough(limit)).arrayBuffer());
}

/**
 * Browsers do not say why a request failed, so this names the other cause that the address allows.
 * @param {string | URL} url
 * @param {{ isOwn: boolean }} file the lab's own files lie beside its script, which did load
 */
function hintForAuthor(url, { isOwn }) {
  let address;
  try {
    address = new URL(url, globalThis.document?.baseURI);
  } catch {
    return " Its address is not a valid one.";
  }
  if (address.protocol === "file:") return " A page cannot download from file://; put it on a web server.";
  const isForeign = address.protocol.startsWith("http") && address.origin !== globalThis.origin;
  return isForeign && !isOwn ? " It is on another site, which must allow this with CORS headers." : "";
}

/**
 * One of the lab's own files. A cache may hold a wrong copy, so the server is asked before giving up.
 * @param {URL} url
 * @param {(bytes: Uint8Array) => boolean} isRight
 * @param {Options} options
 */
async function fetchOwn(url, isRight, options) {
  const bytes = await fetchBytes(url, options);
  return isRight(bytes) ? bytes : fetchBytes(url, { ...options, cache: "reload" });
}

/** @param {string} what */
function wrongFile(what) {
  return new DownloadError(
    `Could not download ${what}. Something else arrived, or only part of it. If this network or site asks you to sign in, do so in another tab, and try again.`,
    "retry",
  );
}

/** @param {Uint8Array} bytes */
const decode = (bytes) => new TextDecoder().decode(bytes);

/**
 * The build that made a WebAssembly file, or undefined if this is not the whole of one.
 * @param {Uint8Array} bytes
 */
function buildOf(bytes) {
  if (decode(bytes.subarray(0, 4)) !== "\0asm") return undefined;
  return MARK.exec(decode(bytes.subarray(-32)))?.[1];
}

/**
 * A WebAssembly file of the `build` that the `script` was made for. After a site is updated, a cache
 * or an open page can mix two builds, and one's glue would corrupt the other's memory.
 * @param {URL} url
 * @param {{ what: string, build: string, script: string | URL }} expected
 */
export async function fetchWasm(url, { what, build, script }) {
  const bytes = await fetchOwn(url, (bytes) => buildOf(bytes) === build, { what });
  const found = buildOf(bytes);
  if (found === build) return bytes;
  if (!found) throw wrongFile(what);
  // The script is the stale one. A reload alone would take it from the cache again.
  await fetchBytes(script, { what, cache: "reload" });
  throw new DownloadError(
    "The lab has been updated, and this page has parts of different versions. Reload the page.",
    "reload",
  );
}

/**
 * The text of svm-lab.inline.js, for the offline file to embed.
 * @param {URL} url
 */
export async function fetchInlineScript(url) {
  const what = "the offline copy of the lab (svm-lab.inline.js)";
  /** Vite's dev server appends a source map. @param {Uint8Array} bytes */
  const scriptIn = (bytes) => decode(bytes).split("\n//# sourceMappingURL=")[0];
  /** The build wraps the script in a function of this name, and calls it. @param {Uint8Array} bytes */
  const isRight = (bytes) => {
    const text = scriptIn(bytes).trim();
    return !text.startsWith("<") && text.includes("function svmLabScript(") && text.endsWith(")();");
  };
  const bytes = await fetchOwn(url, isRight, { what });
  if (!isRight(bytes)) throw wrongFile(what);
  return scriptIn(bytes);
}
