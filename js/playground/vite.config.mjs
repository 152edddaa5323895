import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site be served from any folder.
  base: "./",
  build: {
    outDir: "../../dist/playground",
    emptyOutDir: true,
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    modulePreload: false,
  },
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
