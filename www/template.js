/**
 * index.html as one file.
 * @param {string} page index.html
 * @param {string} script svm-lab.inline.js, which the bundler has made safe inside a script element
 * @param {string} [sceneJson] replaces the page's own scene
 */
export function fillPage(page, script, sceneJson) {
  const scene = sceneJson?.replaceAll("<", "\\u003c");
  return page
    .replace(/(<script type="application\/json">)([^<]*)/, (_, tag, own) => tag + (scene ?? own))
    .replace(/<script type="module"[^>]*><\/script>/, "")
    .replace("</body>", (end) => `<script>${script}</script>${end}`);
}
