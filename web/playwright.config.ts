// PRESETC names the command, and CHROMIUM the browser if it is not `chromium` on the PATH.
import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  outputDir: "target/test-results",
  forbidOnly: true,
  reporter: "list",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    offline: true,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
      // Chromium cannot use its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      args: ["--disable-quic"],
    },
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      // A test with this tag does not depend on the width.
      grepInvert: /@once/,
      use: { viewport: { width: 375, height: 700 }, isMobile: true, hasTouch: true },
    },
  ],
});
