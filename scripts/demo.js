// Opens an example with the four real agent CLIs on the scripted model, and leaves nothing behind.
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { EXAMPLE_SCRIPTS } from '../tests/support/example-scripts.js'
import { AGENT_IDS, createSandbox } from '../tests/support/sandbox.js'
import { fail, ROOT, runUntilStopped } from './install.js'

const EXAMPLES = ['tide-table', 'rmb-uppercase', 'storyboard']
const LABEL = 'Scripted demo: the model’s answers are canned, and say nothing of how a real model behaves.'
/** What a window needs, and what Electron needs to be fetched or found. */
const FOR_THE_APP = /^(WAYLAND_DISPLAY|XDG_RUNTIME_DIR|XMODIFIERS|GTK_IM_MODULE|ELECTRON_(OVERRIDE_DIST_PATH|MIRROR))$/

export async function demo([example = EXAMPLES[0]]) {
  if (!EXAMPLES.includes(example)) fail(`There is no example named ${example}. Choose from ${EXAMPLES.join(', ')}.`)
  const sandbox = await createSandbox({ scripts: EXAMPLE_SCRIPTS, agents: AGENT_IDS, confines: true })
  const forTheApp = Object.fromEntries(Object.entries(process.env).filter(([name]) => FOR_THE_APP.test(name)))
  console.error(`${LABEL}\nIt needs no account. Its data folder, ${sandbox.data}, is deleted when it ends.`)
  await runUntilStopped(process.execPath, [join(ROOT, 'bin/skillwalk.js'), sandbox.copyExample(example)], {
    env: { ...sandbox.env, ...forTheApp, SKILLWALK_LABEL: LABEL },
  })
  // After Ctrl+C, Electron is still writing its own files for a moment.
  await sleep(1000)
  sandbox.remove()
}
