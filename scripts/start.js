import { join } from "node:path";
import { build } from "./lib/build.js";
import { fail, ROOT } from "./lib/run.js";
import { serve } from "./lib/serve.js";

await build();
const port = Number(process.env.PORT ?? 8080);
const { url } = await serve(join(ROOT, "dist"), { port }).catch((error) =>
  fail(`cannot serve on port ${port} (${error.code}); set PORT to another`),
);
console.log(`svm-lab is at ${url}`);
