import { afterEach, describe, expect, mock, spyOn, test } from "bun:test";
import * as dns from "node:dns/promises";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isPublicAddress } from "../../src/features/assets/addresses.ts";
import { download, MOST_DOWNLOAD_BYTES } from "../../src/features/assets/download.ts";

const cleanUps = [];
afterEach(() => {
  mock.restore();
  for (const cleanUp of cleanUps.splice(0)) cleanUp();
});

function serve(answer, tls) {
  const requests = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    tls,
    fetch(request) {
      requests.push({ host: request.headers.get("host"), path: request.url.replace(/^.*?\/\/[^/]*/, "") });
      return answer(request);
    },
  });
  cleanUps.push(() => server.stop(true));
  return { requests, port: server.port, host: `127.0.0.1:${server.port}`, url: `http://127.0.0.1:${server.port}/` };
}

function homeWith(config) {
  const home = mkdtempSync(join(tmpdir(), "rbx-download-"));
  cleanUps.push(() => rmSync(home, { recursive: true }));
  if (config !== undefined) writeFileSync(join(home, "config.json"), config);
  return home;
}

const allowing = (...hosts) => ({ home: homeWith(JSON.stringify({ allowedDownloadHosts: hosts })) });
const text = async (pending) => new TextDecoder().decode(await pending);
const refusal = (pending) =>
  pending.then(
    () => undefined,
    ({ code, message, hint }) => ({ code, message, hint }),
  );
const model = () => new Response("model");
const redirect = (location) => new Response(null, { status: 302, headers: { location } });
const stalled = () => new Response(new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(8)) }));

describe("the address classifier", () => {
  test.each([
    ...["127.0.0.1", "127.255.0.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "172.31.255.255", "192.168.1.1"],
    ...["169.254.1.1", "100.64.0.1", "192.0.0.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"],
    ...["::", "::1", "fe80::1", "fe80::1%eth0", "fc00::1", "fd12::1", "fec0::1", "ff02::1", "2001:db8::1"],
    ...["::ffff:127.0.0.1", "::ffff:a00:1", "::7f00:1", "64:ff9b::a00:1", "2002:7f00:1::", "2001::1", "not an address"],
  ])("refuses %s", (address) => expect(isPublicAddress(address)).toBe(false));

  test.each(["8.8.8.8", "172.15.0.1", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"])(
    "accepts %s",
    (address) => expect(isPublicAddress(address)).toBe(true),
  );
});

describe("private hosts", () => {
  test.each(["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])(
    "loopback spelt %s is refused by default, without a request",
    async (host) => {
      const server = serve(model);
      const home = homeWith();
      const failure = await refusal(download(`http://${host}:${server.port}/`, { home }));
      expect(failure.code).toBe("forbidden");
      expect(failure.hint).toContain(`allowedDownloadHosts in ${join(home, "config.json")}`);
      expect(server.requests).toEqual([]);
    },
  );

  test("config.json allows a host, on one port or on all", async () => {
    const [one, other] = [serve(model), serve(model)];
    expect(await text(download(one.url, allowing(one.host)))).toBe("model");
    expect((await refusal(download(other.url, allowing(one.host)))).code).toBe("forbidden");
    expect(await text(download(other.url, allowing("127.0.0.1")))).toBe("model");
  });

  test("a redirect is checked like the first address", async () => {
    const inner = serve(model);
    const outer = serve(() => redirect(inner.url));
    expect((await refusal(download(outer.url, allowing(outer.host)))).message).toContain(`${inner.host} are refused`);
    expect(inner.requests).toEqual([]);
    expect(await text(download(outer.url, allowing(outer.host, inner.host)))).toBe("model");
  });

  test("the connection goes to the address that was checked, under the host's name", async () => {
    const server = serve(model);
    const lookup = spyOn(dns, "lookup").mockResolvedValue([{ address: "127.0.0.1", family: 4 }]);
    const host = `models.invalid:${server.port}`;
    expect(await text(download(`http://${host}/a.rbxm?v=2`, allowing("Models.Invalid")))).toBe("model");
    expect(server.requests).toEqual([{ host, path: "/a.rbxm?v=2" }]);
    expect(lookup).toHaveBeenCalledTimes(1);
  });

  test("config.json may have a byte order mark, CRLF, comments and a trailing comma", async () => {
    const server = serve(model);
    const home = homeWith(`\ufeff{\r\n// ours\r\n"allowedDownloadHosts": ["${server.host}",]\r\n}\r\n`);
    expect(await text(download(server.url, { home }))).toBe("model");
  });

  test.each(["{", "[]", '{"allowedDownloadHosts": "127.0.0.1"}', '{"allowedDownloadHosts": ["http://127.0.0.1"]}'])(
    "a config.json of %s is named and allows nothing",
    async (config) => {
      const server = serve(model);
      const failure = await refusal(download(server.url, { home: homeWith(config) }));
      expect(failure).toMatchObject({ code: "invalid_file", message: expect.stringContaining("config.json") });
      expect(server.requests).toEqual([]);
    },
  );
});

describe("limits", () => {
  test("exactly 50 MiB arrives, and one byte more is refused", async () => {
    const server = serve(({ url }) => new Response(new Uint8Array(MOST_DOWNLOAD_BYTES + Number(url.endsWith("more")))));
    expect((await download(server.url, allowing(server.host))).length).toBe(52_428_800);
    expect((await refusal(download(`${server.url}more`, allowing(server.host)))).code).toBe("too_large");
  });

  test("an endless body with no stated length is stopped", async () => {
    const piece = new Uint8Array(2 ** 20);
    const pull = (stream) => Bun.sleep(1).then(() => stream.enqueue(piece));
    const server = serve(() => new Response(new ReadableStream({ pull })));
    expect((await refusal(download(server.url, allowing(server.host)))).code).toBe("too_large");
  });

  test("a gzip body is expanded, and counted at its expanded size", async () => {
    const body = ({ url }) => (url.endsWith("large") ? new Uint8Array(MOST_DOWNLOAD_BYTES + 1) : "model");
    const server = serve(
      (request) => new Response(Bun.gzipSync(body(request)), { headers: { "content-encoding": "gzip" } }),
    );
    expect(await text(download(server.url, allowing(server.host)))).toBe("model");
    expect((await refusal(download(`${server.url}large`, allowing(server.host)))).code).toBe("too_large");
  });

  test("a body that stalls meets the time limit", async () => {
    const server = serve(stalled);
    expect((await refusal(download(server.url, { ...allowing(server.host), timeLimitMs: 200 }))).code).toBe("timeout");
  });

  test("so does a name look-up that never answers", async () => {
    spyOn(dns, "lookup").mockReturnValue(new Promise(() => {}));
    const server = serve(model);
    const pending = download(`http://localhost:${server.port}/`, { home: homeWith(), timeLimitMs: 50 });
    expect((await refusal(pending)).code).toBe("timeout");
  });

  test("the caller can cancel", async () => {
    const cancel = new AbortController();
    const server = serve(() => {
      cancel.abort();
      return stalled();
    });
    expect((await refusal(download(server.url, { ...allowing(server.host), signal: cancel.signal }))).code).toBe(
      "cancelled",
    );
  });

  test("a redirect loop ends", async () => {
    const server = serve(() => redirect("/again"));
    expect((await refusal(download(server.url, allowing(server.host)))).message).toContain(
      "redirected more than 5 times",
    );
  });
});

describe("failures", () => {
  test.each(["file:///model.rbxm", "data:,model", "model.rbxm", ""])("%j is not a web address", async (url) => {
    expect((await refusal(download(url, { home: homeWith() }))).code).toBe("invalid_argument");
  });

  test("a redirect cannot lead to a file", async () => {
    const server = serve(() => redirect("file:///model.rbxm"));
    expect((await refusal(download(server.url, allowing(server.host)))).message).toContain("not http or https");
  });

  test("an error status is named, and the query is not repeated", async () => {
    const server = serve(() => new Response("<html>", { status: 404 }));
    const failure = await refusal(download(`${server.url}?token=secret`, allowing(server.host)));
    expect(failure).toMatchObject({ code: "upstream", message: `${server.host} answered with HTTP 404.` });
  });

  test("a body shorter than its stated length is an error", async () => {
    const server = createServer((socket) =>
      socket.once("data", () => socket.end("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nmodel")),
    );
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    cleanUps.push(() => server.close());
    const url = `http://127.0.0.1:${server.address().port}/`;
    expect((await refusal(download(url, allowing("127.0.0.1")))).code).toBe("upstream");
  });
});

test.skipIf(!Bun.which("openssl"))(
  "https checks the certificate against the name, not the pinned address",
  async () => {
    const { home } = allowing("localhost");
    const certified = (name, subject) => {
      const [key, cert] = [join(home, `${name}.key`), join(home, `${name}.pem`)];
      const request = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=${name} -addext subjectAltName=${subject}`;
      Bun.spawnSync(["openssl", ...request.split(" "), "-keyout", key, "-out", cert]);
      return { cert, ...serve(model, { key: Bun.file(key), cert: Bun.file(cert) }) };
    };
    // Trusted certificates are fixed when a process starts.
    const attempt = ({ port }, trusted) => {
      const script = `const { download } = await import(process.argv[1]);
      download(process.argv[2], { home: process.argv[3] }).then((bytes) => console.log(String(bytes)), (e) => console.log(e.message));`;
      const module = join(import.meta.dir, "../../src/features/assets/download.ts");
      const env = { ...process.env, NODE_EXTRA_CA_CERTS: trusted.cert };
      return Bun.spawn([process.execPath, "-e", script, module, `https://localhost:${port}/`, home], {
        env,
      }).stdout.text();
    };
    const [named, numbered] = [certified("named", "DNS:localhost"), certified("numbered", "IP:127.0.0.1")];
    expect(await attempt(named, named)).toBe("model\n");
    expect(await attempt(named, numbered)).toContain("SELF_SIGNED");
    expect(await attempt(numbered, numbered)).toContain("ALTNAME");
  },
);
