// Stately's hosted page is stood in for by the package's own browser receiver.
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { asking } from "../stand-ins/agents.ts";
import { greeted } from "../stand-ins/virtual-call.ts";
import { sharedBrowser } from "../studio/browser.ts";
import { startInspector } from "./fixtures.ts";

const RECEIVER = `
import { createBrowserReceiver } from "@statelyai/inspect";
createBrowserReceiver().subscribe(({ type, snapshot }) => document.body.append(type, " ", snapshot?.status ?? "", " "));`;

// No name resolves, so nothing can reach the real site.
const browser = await sharedBrowser({ args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });

test("the page relays a call to the frame", async () => {
  const { url, inspect } = await startInspector();
  const call = await greeted(asking("expect: name"), { inspect });
  const stdin = { contents: RECEIVER, resolveDir: packageFile(".") };
  const [script] = buildSync({ stdin, bundle: true, write: false }).outputFiles;
  const page = await browser.newPage();
  await page.route("https://stately.ai/inspect", (route) =>
    route.fulfill({ contentType: "text/html", body: `<body><script>${script?.text}</script>` }),
  );
  await page.goto(url);

  const frame = page.frameLocator("iframe");
  await frame.getByText("@xstate.actor active").waitFor();
  expect(await page.getByRole("status").textContent()).toMatch(/^Connected/);
  await call.hangUp();
  await frame.getByText("@xstate.snapshot done").waitFor();
});
