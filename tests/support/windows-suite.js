// What `npm test` runs on Windows.
import { mkdirSync } from 'node:fs'
import { join, parse } from 'node:path'

/** Outside the home, so that no agent finds the user's files above its workspace. */
function temporary() {
  const folder = join(parse(import.meta.dirname).root, 'Temp')
  mkdirSync(folder, { recursive: true })
  return { TEMP: folder, TMP: folder }
}

export const onWindows = () => ({
  env: temporary(),
  exclude: ['**/node_modules/**', 'tests/wine/**'],
})
