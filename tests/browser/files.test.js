// Tables and scenes in, and every export out.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { init, readTable } from "../../dist/svm-lab.js";
import {
  assertInert,
  assertMessage,
  download,
  exported,
  HOSTILE,
  HOSTILE_LABELS,
  MOST_BYTES,
  SMALL,
  temporary,
} from "./exchange.js";
import { assertNear, COLORS, open } from "./harness.js";

await init();

const BIRDS = `Id,wing (mm),mass (g),age,species
1,181.5,3750,2.5,adelie
2,186.5,3800,7.5,adelie
3,190.5,NA,4.5,adelie
4,184.5,3450,5.5,adelie
5,217.5,5400,3.5,gentoo
6,221.5,5700,6.5,gentoo
7,214.5,5050,1.5,gentoo
`;
const PLAIN = "x,y,class\n0.5,0.25,p\n1.5,0.75,p\n2.5,3.5,q\n3.5,2.25,q\n";
const PLAIN_POINTS = [
  [0.5, 0.25, "p"],
  [1.5, 0.75, "p"],
  [2.5, 3.5, "q"],
  [3.5, 2.25, "q"],
];

const table = (header, count, row) =>
  [header, ...Array.from({ length: count }, (_, index) => row(index))].join("\n");
const summary = (page) => page.getByRole("dialog").getByRole("status").textContent();
const columnsOf = (bytes) => readTable(bytes).columns.map(({ name, values }) => [name, values]);

async function chooseFile(page, content, name = "data.csv") {
  if (!(await page.getByRole("dialog").isVisible())) await page.press("Open");
  await page
    .getByLabel("File to open")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

async function importTable(page, content) {
  await chooseFile(page, content);
  return page.use("Use these points");
}

/** Drags a file from outside the browser onto the plot. */
async function drop(t, page, content) {
  const path = temporary(t, "dropped.txt");
  writeFileSync(path, content);
  const session = await page.context().newCDPSession(page);
  const [x, y] = await page.at([2, 1]);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x,
      y,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  }
}

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}

test("a table comes in by file, drop, paste or typing, and each can be undone", async (t) => {
  const page = await open(t, { scene: SMALL, permissions: ["clipboard-write"] });
  const before = await page.scene();
  const ways = {
    paste: () => paste(page, PLAIN.replaceAll(",", "\t")),
    file: () => chooseFile(page, PLAIN),
    drop: () => drop(t, page, PLAIN.replaceAll(",", " ")),
    async typing() {
      await page.press("Open");
      await page.textbox("Text to open").fill(PLAIN);
      await page.button("Read the text").click();
    },
  };
  for (const [way, bring] of Object.entries(ways)) {
    await bring();
    await page.button("Use these points").waitFor();
    assert.deepEqual(await page.scene(), before, `${way} waits for consent`);
    assert.equal((await page.use("Use these points")).status, "optimal");
    assert.deepEqual((await page.scene()).points, PLAIN_POINTS, way);
    await page.use("Undo");
    assert.deepEqual(await page.scene(), before, way);
  }

  await page.setScene({ ...SMALL, locked: true });
  await paste(page, JSON.stringify({ version: 1 }));
  await page.settle();
  assert.deepEqual((await page.scene()).points, SMALL.points, "locked points are not replaced");
});

test("the preview guesses columns and names the rows left out, and columns change then or later", async (t) => {
  const page = await open(t, { scene: SMALL });
  await chooseFile(page, BIRDS);
  const chosen = (name) => page.select(name).evaluate((select) => select.selectedOptions[0].text);
  assert.equal(await chosen("Class"), "species");
  assert.ok(![await chosen("x axis"), await chosen("y axis")].includes("Id"));
  assert.match(await page.getByRole("group", { name: "The first rows" }).textContent(), /181\.5.*adelie/);

  await page.choose("x axis", { label: "wing (mm)" });
  await page.choose("y axis", { label: "mass (g)" });
  assert.match(await summary(page), /^6 points\. Left out 1 of 7 rows: no "mass \(g\)" on line 4/);
  await page.use("Use these points");
  await assertMessage(page, /Opened 6 points from data\.csv\. Left out 1/);
  const { axes, points } = await page.scene();
  assert.deepEqual([axes.x, axes.y, points[2]], ["wing (mm)", "mass (g)", [184.5, 3450, "adelie"]]);

  await page.use("Change the columns");
  await page.choose("y axis", { label: "age" });
  await page.choose("Class", { label: "None: predict y from x (regression)" });
  await page.use("Use these points");
  const later = await page.scene();
  assert.deepEqual(
    [later.params.task, later.axes.y, later.points.length, later.points[2]],
    ["svr", "age", 7, [190.5, 4.5]],
  );
});

test("a cancelled table leaves the scene, and the table whose columns can be changed", async (t) => {
  const page = await open(t, { scene: SMALL });
  await importTable(page, BIRDS);
  const before = await page.scene();
  await chooseFile(page, PLAIN, "unwanted.csv");
  await page.use("Cancel");
  assert.deepEqual(await page.scene(), before);
  await page.use("Change the columns");
  assert.match(
    await page
      .getByRole("dialog")
      .getByText(/^From /)
      .textContent(),
    /data\.csv/,
  );
});

test("a table gives a good model whatever its units, and the scaling can be reversed", async (t) => {
  const page = await open(t, { scene: SMALL });
  for (const [xUnit, yUnit, offset] of [
    [1e-6, 1e-7, 0],
    [1e4, 1e-3, 1.7e9],
  ]) {
    await importTable(
      page,
      table("x,y", 40, (row) => [offset + (row / 6) * xUnit, Math.sin(row / 6) * yUnit]),
    );
    assert.ok(parseFloat((await page.readouts())["Training R²"]) > 0.95, `regression in units of ${xUnit}`);

    const ring = (row) => [
      offset + (1 + 2 * (row % 2)) * Math.cos(row) * xUnit,
      (1 + 2 * (row % 2)) * Math.sin(row) * yUnit,
      "io"[row % 2],
    ];
    await importTable(page, table("x,y,class", 40, ring));
    const readouts = await page.readouts();
    assert.equal(readouts["Training accuracy"], "100%");
    assert.ok(parseInt(readouts["Support vectors"]) < 40, "it has not merely memorised the points");
    assert.deepEqual((await page.scene()).points[3], ring(3), "points keep their own units");
  }
  assert.ok(await page.getByText("The kernel sees standardised features.").isVisible());
  await page.use("Use the raw units");
  assert.equal((await page.scene()).params.standardize, false);
  assert.equal((await page.readouts())["Support vectors"], "40 of 40");
});

test("what cannot be opened gets a message, and leaves the scene", async (t) => {
  const page = await open(t, { scene: SMALL });
  const before = await page.scene();
  const scene = (fields) => JSON.stringify({ version: 1, ...fields });
  const refusals = [
    ["PK\x03\x04\x14\x00", /workbook.*CSV UTF-8.*paste/],
    [Buffer.from("größe,b\n1,2\n", "latin1"), /not UTF-8.*CSV UTF-8.*paste/],
    [Buffer.from(`\ufeff${PLAIN}`, "utf16le"), /not UTF-8/],
    ["", /empty|no /],
    ["Only a sentence.", /no rows of data/],
    ['{ "version": 1, ', /not valid JSON/],
    [scene({ version: 2, points: "anything" }), /newer svm-lab/],
    [scene({ params: { gamma: -1 } }), /gamma must be positive/],
    [
      scene({
        points: [
          [1, 2],
          [1, "2"],
        ],
      }),
      /points\[1\]/,
    ],
    [scene({ points: Array(10_001).fill([1, 2]) }), /at most 10,000/],
    [scene({ points: Array.from({ length: 11 }, (_, index) => [index, 0, index]) }), /11 classes.*10/],
  ];
  for (const [index, [content, message]] of refusals.entries()) {
    await chooseFile(page, content, `file${index}`);
    await assertMessage(page, new RegExp(`Could not open file${index}: .*(${message.source})`));
  }
  await page.use("Close");
  assert.deepEqual(await page.scene(), before);
  assert.equal(await page.canUndo(), false);
});

test("a file may have 20 MB and no more", async (t) => {
  const page = await open(t, { scene: SMALL });
  const json = JSON.stringify({ version: 1, points: PLAIN_POINTS, panels: [] });
  await drop(t, page, json.padEnd(MOST_BYTES + 1));
  await assertMessage(page, /larger than 20 MB/);
  await drop(t, page, json.padEnd(MOST_BYTES));
  await assertMessage(page, /Opened dropped\.txt/);
  assert.deepEqual((await page.scene()).points, PLAIN_POINTS);
});

test("a long table is offered as a sample that is the same each time and loses no class", async (t) => {
  const page = await open(t, { scene: SMALL });
  const row = (index) => [
    (index % 2) * 9 + Math.sin(index),
    Math.cos(index),
    index === 7000 ? "rare" : "ab"[index % 2],
  ];
  const samples = [];
  for (let time = 0; time < 2; time++) {
    await chooseFile(page, table("x,y,class", 15_000, row));
    assert.match(await summary(page), /15,?000 points.*at most 10,000/);
    await page.button("Use a sample of 10,000").click();
    samples.push(await page.evaluate(() => JSON.stringify(window.lab.scene.points)));
    await page.setScene(SMALL);
  }
  assert.equal(JSON.parse(samples[0]).length, 10_000);
  assert.ok(samples[0].includes("rare") && samples[0] === samples[1]);
});

test("a column of 10 values can be the class, and one of 11 cannot", async (t) => {
  const page = await open(t, { scene: SMALL });
  await chooseFile(
    page,
    table("x,y,ten,eleven", 44, (row) => [Math.sin(row), Math.cos(row), `t${row % 10}`, `e${row % 11}`]),
  );
  await page.select("Class").waitFor();
  assert.deepEqual(await page.select("Class").locator("option").allTextContents(), [
    "ten",
    "None: predict y from x (regression)",
  ]);
  assert.equal((await page.use("Use these points")).classes.length, 10);
});

test("the scene, CSV and LIBSVM exports read back", async (t) => {
  const page = await open(t, {
    scene: {
      ...SMALL,
      params: { kernel: "linear", C: "inf" },
      points: [
        [0, 0, "a"],
        [2, 0, "b"],
        [4, 1 / 3, "b"],
      ],
    },
  });
  const scene = await page.scene();
  const csv = await exported(page, "csv");
  const { alpha, xi, f } = Object.fromEntries(columnsOf(csv));
  assertNear(
    [alpha, xi, f],
    [
      [0.5, 0.5, 0],
      [0, 0, 0],
      [-1, 1, 3],
    ],
    1e-6,
  );
  assert.deepEqual(columnsOf(await exported(page, "libsvm")), [
    ["label", [-1, 1, 1]],
    ["x1", [0, 2, 4]],
    ["x2", [0, 0, 1 / 3]],
  ]);
  await assert.rejects(exported(page, "xlsx"), /format must be one of scene, csv/);

  await page.use("Export");
  const shown = await page.textbox("Scene (JSON)").inputValue();
  const saved = readFileSync(await (await download(page, "Download scene.json")).path(), "utf8");
  assert.deepEqual([shown, String(await exported(page, "scene"))], [saved, saved]);
  await page.use("Close");

  await importTable(page, csv);
  assert.deepEqual((await page.scene()).points, scene.points);
  await chooseFile(page, saved, "scene.json");
  await assertMessage(page, /Opened scene\.json/);
  assert.deepEqual(await page.scene(), scene);

  await page.setScene({ panels: [] });
  await assert.rejects(exported(page, "sklearn"), /no model to export/);
});

/** Runs in the page. */
function readSvg(text) {
  const svg = new DOMParser().parseFromString(text, "image/svg+xml");
  const all = [...svg.querySelectorAll("*")];
  return {
    tags: all.map((node) => node.localName),
    texts: all.filter((node) => node.localName === "text").map((node) => node.textContent.trim()),
  };
}

async function vectorTexts(page) {
  const { tags, texts } = await page.evaluate(readSvg, String(await exported(page, "svg")));
  assert.deepEqual(
    [tags[0], tags.filter((tag) => /parsererror|image|img|script|foreignObject/.test(tag))],
    ["svg", []],
  );
  return texts;
}

/** Runs in the page. */
async function readPng([format, color]) {
  const picture = await createImageBitmap(await window.lab.export(format));
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  canvas.drawImage(picture, 0, 0);
  const { data } = canvas.getImageData(0, 0, width, height);
  let colored = 0;
  for (let at = 0; at < data.length; at += 28)
    colored += color.every((channel, index) => Math.abs(data[at + index] - channel) < 40);
  return { longer: Math.max(width, height), colored };
}

test("the SVG is all vectors, and the PNGs are large and show the points", async (t) => {
  const page = await open(t, { scene: { ...SMALL, axes: { x: "wing (mm)" } } });
  assert.ok((await vectorTexts(page)).includes("wing (mm)"));
  for (const format of ["png", "lift-png"]) {
    const { longer, colored } = await page.evaluate(readPng, [format, COLORS.orange]);
    assert.equal(longer, 2880, format);
    assert.ok(colored > 20, `${format} shows no orange point`);
  }
  await page.setScene({
    ...SMALL,
    points: [
      [0, 0, "\0\x1b"],
      [1, 1, "\uffff"],
    ],
    axes: { x: "\b", y: "fine" },
  });
  assert.ok((await vectorTexts(page)).includes("fine"), "characters that XML forbids do not break it");
});

/** The JSON value of a Python expression, after the exported script has run. */
async function afterScript(page, expression) {
  const input = `${await exported(page, "sklearn")}\nimport json\nprint(json.dumps(${expression}))\n`;
  const output = execFileSync(process.env.SVM_LAB_PYTHON ?? "python3", ["-"], {
    input,
    encoding: "utf8",
    env: { ...process.env, PYTHONUTF8: "1" },
  });
  return JSON.parse(output.trim().split("\n").at(-1));
}

test("the Python script reproduces the model of an imported table, scaling included", async (t) => {
  const page = await open(t, { scene: SMALL });
  await importTable(page, BIRDS);
  assert.equal((await page.scene()).params.standardize, true);
  const { f } = Object.fromEntries(columnsOf(await exported(page, "csv")));
  assertNear(await afterScript(page, "model.decision_function(X).tolist()"), f, 1e-3);
});

test("hostile labels and names stay text in the page and in every export", async (t) => {
  const page = await open(t, { scene: SMALL });
  const quoted = (cells) => cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(",");
  const names = [HOSTILE.axes.x, HOSTILE.axes.y];
  await chooseFile(page, [[...names, "class"], ...HOSTILE.points].map(quoted).join("\n"), "<img src=x>.csv");
  await page.button("Use these points").waitFor();
  assert.deepEqual(await page.getByRole("dialog").locator("th").allTextContents(), [...names, "class"]);
  await assertInert(page);
  await page.use("Use these points");
  assert.ok(await page.button(`Class ${HOSTILE_LABELS[0]}`).isVisible());
  await assertInert(page);

  await page.setScene({ ...HOSTILE, params: { kernel: "linear", C: "inf" } });
  const csv = await exported(page, "csv");
  assert.deepEqual(columnsOf(csv).slice(0, 3), [
    [names[0], [0, 1, 2, 3, 4]],
    [names[1], [0, 1, 4, 4, 1]],
    ["class", HOSTILE_LABELS],
  ]);
  assert.doesNotMatch(String(csv), /(^|,)"?[=@]/m);
  assert.match(String(await exported(page, "libsvm")), /^(\d 1:\d 2:\d\n){5}$/);
  assert.ok((await vectorTexts(page)).includes(names[0]));
  assert.deepEqual(await afterScript(page, "[list(columns), model.predict(X).tolist()]"), [
    [...names, "class"],
    HOSTILE_LABELS,
  ]);
  const r = String(await exported(page, "r"));
  assert.match(r, /SystemExit/);
  assert.doesNotMatch(r.replace(/"(\\.|[^"\\\n])*"/g, ""), /SystemExit|quit|onerror/, "outside R's strings");
  assert.deepEqual(JSON.parse(await exported(page, "scene")), await page.scene());

  const path = temporary(t, "lab.html");
  writeFileSync(path, await exported(page, "html"));
  const copy = await open(t, { path: pathToFileURL(path).href, offline: true });
  assert.deepEqual(await copy.scene(), await page.scene());
  await assertInert(copy);
});
