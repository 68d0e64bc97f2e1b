/** As src/formats/table/limits.rs has it. Past this, the lab refuses the bytes whatever they are. */
const MOST_BYTES = 20 << 20;

/**
 * The bytes at an address, or enough of them to be refused as too many.
 * @param {string | URL} url
 */
export async function fetchBytes(url) {
  const response = await fetch(url).catch((cause) => {
    throw new Error(
      `Could not fetch ${url}. From another origin it needs CORS headers, and from file:// it cannot be fetched.`,
      { cause },
    );
  });
  if (!response.ok) throw new Error(`Could not fetch ${url}: status ${response.status}.`);
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      output.enqueue(chunk);
      if ((size += chunk.length) > MOST_BYTES) output.terminate();
    },
  });
  return new Uint8Array(await new Response(response.body?.pipeThrough(limit)).arrayBuffer());
}
