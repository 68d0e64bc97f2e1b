// Serves the whole checkout, since the examples load files from dist/ and node_modules/.
import { build } from "./lib/build.js";
import { fail, ROOT } from "./lib/run.js";
import { serve } from "./lib/serve.js";

await build();
const port = Number(process.env.PORT ?? 8080);
const { url } = await serve(ROOT, { port }).catch((error) =>
  fail(`cannot serve on port ${port} (${error.code}); set PORT to another`),
);
console.log(`The course page is at ${url}examples/course.html\nThe deck is at ${url}examples/deck.html`);
