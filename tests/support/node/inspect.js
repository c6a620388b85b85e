// Opens a report in real Chromium at desktop width, at phone width and as printed, and prints what it finds as JSON.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const folders = process.env.PATH.split(delimiter);
const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((it) => join(it, name)));
const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
if (!executablePath) throw new Error("Chromium is not on the PATH. Install it, or set CHROMIUM.");

const url = pathToFileURL(process.argv[2]).href;
const browser = await chromium.launch({
  executablePath,
  // Chromium cannot start its sandbox as root.
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
const found = { requests: [], messages: [], violations: [], tooWide: [] };
try {
  const page = await (await browser.newContext({ offline: true })).newPage();
  page.on("request", (request) => request.url() === url || found.requests.push(request.url()));
  // A load or script that the content security policy blocks shows here.
  page.on("console", (message) => found.messages.push(message.text()));
  await page.goto(url);
  Object.assign(found, await page.evaluate(contents));

  await page.emulateMedia({ media: "print" });
  Object.assign(found, await page.evaluate(printed));
  found.pages = (await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length;
  await page.emulateMedia({ media: "screen" });

  await page.evaluate(() => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
  });
  await page.evaluate(axe.source);
  for (const width of [1280, 320]) {
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
    found.violations.push(...violations.map(({ id, nodes }) => `${id} at ${width}px: ${nodes[0].html.slice(0, 200)}`));
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) found.tooWide.push(width);
  }
} finally {
  await browser.close();
}
console.log(JSON.stringify(found));

function contents() {
  const isHandler = (attribute) => attribute.name.startsWith("on");
  const isActive = (it) =>
    it.matches("script, iframe, object, embed, form, link") || [...it.attributes].some(isHandler);
  const showsNumbers = (list) => {
    const { display, listStyleType } = getComputedStyle(list.firstElementChild);
    return display === "list-item" && listStyleType === "decimal";
  };
  const anchors = [...document.querySelectorAll('a[href^="#"]')].map((link) => link.hash.slice(1));
  return {
    active: [...document.querySelectorAll("*")].filter(isActive).map((it) => it.outerHTML),
    images: [...document.images].filter((image) => image.naturalWidth > 0).length,
    links: [...document.querySelectorAll('a:not([href^="#"])')].map((link) => [link.href, link.target, link.rel]),
    deadAnchors: anchors.filter((id) => !document.getElementById(id)),
    appendixIsOpen: document.querySelector("#appendix").open,
    // The first number of each list that shows its numbers.
    numberedLists: [...document.querySelectorAll("ol")].filter(showsNumbers).map((list) => list.start),
    text: document.body.textContent,
  };
}

function printed() {
  return {
    appendixPrints: document.querySelector("#appendix").checkVisibility(),
    imagesInPrint: [...document.images].filter((image) => image.checkVisibility()).length,
  };
}
