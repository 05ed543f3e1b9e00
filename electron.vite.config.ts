import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { readdirSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Plugin } from 'vite'
import { digestVersion } from './scripts/digest-version.js'

/** A PDF may name a standard or a Chinese font without embedding it. pdf.js then asks for these by their names. */
const pdfData: Plugin = {
  name: 'pdf-data',
  generateBundle() {
    for (const folder of ['cmaps', 'standard_fonts']) {
      for (const name of readdirSync(`node_modules/pdfjs-dist/${folder}`)) {
        const source = readFileSync(`node_modules/pdfjs-dist/${folder}/${name}`)
        this.emitFile({ type: 'asset', fileName: `pdf/${folder}/${name}`, source })
      }
    }
  },
}

/** gray-matter's other engines hold an `eval`. Its YAML parser stands in for those of two agents. */
const ONLY_YAML = "module.exports = { yaml: { parse: require('js-yaml').safeLoad } }"
const noDefaultEngines: Plugin = {
  name: 'no-default-engines',
  load: (id) => (/gray-matter.lib.engines\.js$/.test(id) ? ONLY_YAML : null),
}

/** Names each catalogue's file in the page. `readPage` turns the chosen language's entry into a preload. */
const catalogueFiles: Plugin = {
  name: 'catalogue-files',
  transformIndexHtml: (_html, { bundle = {} }) =>
    Object.values(bundle).flatMap((file) => {
      const language = file.type === 'chunk' && /messages.([\w-]+).index\.ts$/.exec(file.facadeModuleId ?? '')?.[1]
      const attrs = { name: `catalogue-${language}`, content: `./${file.fileName}` }
      return language ? [{ tag: 'meta', attrs, injectTo: 'head' as const }] : []
    }),
}

export default defineConfig({
  main: {
    define: digestVersion(),
    plugins: [noDefaultEngines],
    // yaml's Node build looks up LOG_TOKENS at every token, which is slow, and prints to stdout if a user has it set.
    resolve: { alias: { yaml: resolve('node_modules/yaml/browser/index.js') } },
    build: {
      // One bundle loads far faster than hundreds of package files. Native addons must stay where they are.
      externalizeDeps: false,
      target: 'node20',
      rollupOptions: {
        input: {
          index: 'src/main/index.ts',
          engine: 'src/engine/host/utility-process.ts',
          cli: 'src/cli/index.ts',
          'library-worker': 'src/engine/board/library-worker.ts',
          'workbook-worker': 'src/engine/cases/workbook-worker.ts',
          'document-worker': 'src/engine/documents/document-worker.ts',
          'history-worker': 'src/engine/history/history-worker.ts',
        },
        external: ['better-sqlite3', 'node-pty', 'oxc-parser', 'playwright-core', 'bufferutil', 'utf-8-validate'],
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload cannot be an ES module.
    build: { rollupOptions: { output: { format: 'cjs', entryFileNames: 'index.cjs' } } },
  },
  renderer: {
    plugins: [react(), pdfData, catalogueFiles],
    build: {
      ...{ target: 'chrome130', minify: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
      // Each file is a request to the main process, so the first screen's code is one file.
      rollupOptions: { output: { codeSplitting: { groups: [{ name: 'first', tags: ['$initial'] }] } } },
    },
  },
})
