import { PRODUCT, VERSION } from "../../contract/version.ts";

function page(title: string, head: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · ${PRODUCT}</title>
<link rel="icon" href="data:,">
${head}
<body>${body}</body>
</html>`;
}

export const STATUS_PAGE: string = page(
  "Status",
  `<link rel="stylesheet" href="/page/status.css">
<script type="module" src="/page/status.js"></script>`,
  `<header><h1>${PRODUCT} <small>${VERSION}</small></h1><a href="/docs">REST API</a></header>
<p id="notice" role="status" hidden></p>
<main hidden>
<section><h2>Windows</h2><div id="windows"></div><div id="views" class="gallery"></div></section>
<section><h2>Uploads awaiting confirmation</h2><div id="plans"></div></section>
<section><h2>Recent calls</h2><div id="calls" tabindex="0"></div></section>
<section><h2>Builds</h2><div id="builds"></div></section>
</main>`,
);

export const REVIEW_PAGE: string = page(
  "Review",
  `<link rel="stylesheet" href="/page/status.css">
<link rel="stylesheet" href="/page/review.css">
<script type="module" src="/page/review.js"></script>`,
  `<header><h1>Review changes</h1><a href="/">Status</a></header>
<p id="notice" role="status" hidden></p>
<main hidden>
<section>
<p class="bar"><label for="since">Since</label><select id="since"></select><button id="again">Refresh</button></p>
<p id="summary"></p><p id="note" class="quiet"></p>
</section>
<section><div id="pictures"></div></section>
<section><h2>Changes</h2><div id="changes"></div></section>
<section><h2>Edits by agents since then</h2><div id="calls" tabindex="0"></div></section>
</main>`,
);

export const DOCS_PAGE: string = page(
  "REST API",
  `<link rel="stylesheet" href="/docs/swagger.css">
<script defer src="/docs/swagger.js"></script>
<script defer src="/docs/start.js"></script>`,
  `<div id="docs"></div>`,
);
