import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

/** The path of a file in the checkout. */
export function inCheckout(path) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** Installs the packed tarball into a new folder outside the checkout, and returns its path. */
export function installTarball() {
  const { version } = JSON.parse(readFileSync(inCheckout("js/package.json"), "utf8"));
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "truedrift-")));
  after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "package.json"), "{}");
  const tarball = inCheckout(`dist/truedrift-${version}.tgz`);
  execFileSync("npm", ["install", "--offline", "--silent", tarball], { cwd: folder });
  return folder;
}
