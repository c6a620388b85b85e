import { defineConfig } from "vite";

export default defineConfig({
  // The content security policy allows no data: address, so nothing is inlined.
  build: { assetsInlineLimit: 0, reportCompressedSize: false },
  logLevel: "warn",
});
