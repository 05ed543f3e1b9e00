import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

export default defineConfig({
  main: {
    build: {
      // One bundle loads far faster than hundreds of package files. Native addons must stay where they are.
      externalizeDeps: false,
      target: 'node20',
      rollupOptions: {
        input: {
          index: 'src/main/index.ts',
          engine: 'src/engine/utility-process.ts',
          cli: 'src/cli/index.ts',
          'library-worker': 'src/engine/checks/library-worker.ts',
        },
        external: ['better-sqlite3', 'node-pty', 'oxc-parser', 'bufferutil', 'utf-8-validate'],
        // gray-matter holds an `eval` for `---js`, which our engines replace.
        checks: { eval: false },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload cannot be an ES module.
    build: { rollupOptions: { output: { format: 'cjs', entryFileNames: 'index.cjs' } } },
  },
  renderer: {
    plugins: [react()],
    build: { target: 'chrome130', minify: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  },
})
