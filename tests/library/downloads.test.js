// www/fetch.js against a server that misbehaves.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { fetchBytes, fetchInlineScript, fetchWasm } from "../../www/fetch.js";

const OLD = "0".repeat(16);
const NEW = "1".repeat(16);
const wasm = (build) => `\0asm and so on build${build}`;
const SCRIPT = "(function svmLabScript() {\n/* the lab */\n})();\n";
const SIGN_IN = "<!doctype html><title>Sign in</title>";
const text = (bytes) => new TextDecoder().decode(bytes);

/** `answer` is told whether the request asks to pass the caches. The page's origin is the server's. */
async function serve(t, answer) {
  const requests = [];
  const server = createServer((request, response) => {
    const isFresh = request.headers["cache-control"] === "no-cache";
    requests.push(isFresh ? `fresh ${request.url}` : request.url);
    answer(response, isFresh);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const url = new URL(`http://127.0.0.1:${server.address().port}/file`);
  globalThis.origin = url.origin;
  const loadWasm = () => fetchWasm(url, { what: "the lab", build: NEW, script: new URL("script", url) });
  return { url, requests, loadWasm };
}

function sendHalf(response, then) {
  response.writeHead(200, { "content-length": 8 }).write("half", then);
}

const FAULTS = [
  ["dropped", (response) => response.destroy(), /Check your connection, and try again\.$/],
  ["cut", (response) => sendHalf(response, () => setTimeout(() => response.destroy(), 100)), /try again\.$/],
  ["never answered", () => {}, /stopped answering/],
  ["left hanging", (response) => sendHalf(response), /stopped answering/],
  ["not found", (response) => response.writeHead(404).end(), /does not have it \(status 404\)/],
];
for (const [name, answer, reason] of FAULTS) {
  test(`a download that is ${name} names the file, and can be tried again`, async (t) => {
    const { url } = await serve(t, answer);
    const error = await fetchBytes(url, { patience: 1000 }).catch((error) => error);
    assert.equal(error.remedy, "retry");
    assert.ok(error.message.startsWith(`Could not download ${url}. `), error.message);
    assert.match(error.message, reason);
    assert.doesNotMatch(error.message, /fetch|CORS|file:/i);
  });
}

test("a slow download goes on for as long as bytes come", async (t) => {
  const { url } = await serve(t, (response) => {
    const drip = setInterval(() => response.write("."), 50);
    setTimeout(() => {
      clearInterval(drip);
      response.end("end");
    }, 2000);
  });
  assert.match(text(await fetchBytes(url, { patience: 1000 })), /^\.+end$/);
});

test("CORS and file:// are mentioned only where they may be the cause", async (t) => {
  const { url, loadWasm } = await serve(t, (response) => response.destroy());
  globalThis.origin = "null";
  await assert.rejects(fetchBytes(url), /try again\. .*CORS/);
  await assert.rejects(loadWasm(), /download the lab\. Check your connection, and try again\.$/);
  await assert.rejects(fetchBytes(new URL("absent.csv", import.meta.url)), /try again\. .*file:\/\//);
});

test("the right WebAssembly is fetched once", async (t) => {
  const { requests, loadWasm } = await serve(t, (response) => response.end(wasm(NEW)));
  assert.equal(text(await loadWasm()), wasm(NEW));
  assert.deepEqual(requests, ["/file"]);
});

test("a cache's old WebAssembly, or its sign-in page, is passed by", async (t) => {
  for (const cached of [wasm(OLD), SIGN_IN]) {
    const { loadWasm } = await serve(t, (response, isFresh) => response.end(isFresh ? wasm(NEW) : cached));
    assert.equal(text(await loadWasm()), wasm(NEW));
  }
});

test("a script of another build is fetched afresh, so that a reload cures it", async (t) => {
  const { requests, loadWasm } = await serve(t, (response) => response.end(wasm(OLD)));
  await assert.rejects(loadWasm(), { remedy: "reload", message: /Reload the page/ });
  assert.deepEqual(requests, ["/file", "fresh /file", "fresh /script"]);
});

test("a sign-in page or half a file is not taken for ours, and is not remembered", async (t) => {
  let body;
  const { url, loadWasm } = await serve(t, (response) => response.end(body));
  for (body of [SIGN_IN, "", wasm(NEW).slice(0, -5), SCRIPT.slice(0, -8)]) {
    await assert.rejects(loadWasm(), { remedy: "retry", message: /the lab.*sign in/ });
    await assert.rejects(fetchInlineScript(url), { remedy: "retry", message: /offline copy.*sign in/ });
  }
  body = SCRIPT;
  assert.equal(await fetchInlineScript(url), SCRIPT);
});
