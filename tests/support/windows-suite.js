// What `npm test` runs in vitest on Windows: the part that has passed under Wine.
import { mkdirSync } from 'node:fs'
import { join, parse } from 'node:path'

const FOLDERS = ['windows', 'domain', 'engine/cases', 'engine/checks/rules', 'engine/skills']
const FILES = [
  'cli/check-scripts',
  'engine/checks/{collection,fixes,marketplace,registry}',
  'engine/{shims,records/markdown,secrets/mask,store/database}',
  'released/{released,line-ends}',
]
/** Windows has no execute bit. Wine has no bash, and cannot rename a file to other capitals. */
const LEFT_OUT = 'tests/engine/checks/rules/{execute-bit,script-syntax,file-name}.test.js'

/** These need symbolic links, an execute bit, HOME, TMPDIR or a POSIX shell's quoting. */
const NEED_POSIX = [
  'a link is what it leads to',
  'a path opens however it was copied',
  'a .git in the temporary folder',
  'a snapshot keeps modes',
  'the fixture tests/out',
  'a link to the one file',
  'a script keeps its mode',
  'a linked SKILL.md',
  'links that lead nowhere',
  'the keys that Gemini CLI loads',
  'own MCP servers in Claude Code',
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
  exclude: [LEFT_OUT],
  testNamePattern: new RegExp(`^(?!.*(${NEED_POSIX.join('|')}))`),
})
