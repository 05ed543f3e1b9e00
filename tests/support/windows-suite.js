// What `npm test` runs in vitest on Windows: the part that has passed under Wine.
import { mkdirSync } from 'node:fs'
import { join, parse } from 'node:path'

const FOLDERS = ['windows', 'domain', 'engine/cases', 'engine/skills']
const FILES = [
  'engine/shims',
  'engine/checks/{collection,fixes,marketplace}',
  'engine/checks/rules/{publish,references,secret}',
]

/** These need symbolic links, an execute bit, TMPDIR or a POSIX shell's quoting. */
const NEED_POSIX = [
  'a link is what it leads to',
  'a path opens however it was copied',
  'a .git in the temporary folder',
  'a snapshot keeps modes',
  'the fixture tests/out',
  'a link to the one file',
  'a script keeps its mode',
  'the target of a linked SKILL.md',
]

/** Outside the home, so that no agent finds the user's files above its workspace. */
function temporary() {
  const folder = join(parse(import.meta.dirname).root, 'Temp')
  mkdirSync(folder, { recursive: true })
  return { TEMP: folder, TMP: folder }
}

export const onWindows = () => ({
  env: temporary(),
  include: [
    ...FOLDERS.map((folder) => `tests/${folder}/**/*.test.js`),
    ...FILES.map((file) => `tests/${file}.test.js`),
  ],
  exclude: [],
  testNamePattern: new RegExp(`^(?!.*(${NEED_POSIX.join('|')}))`),
})
