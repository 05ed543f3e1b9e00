// Opens an example with the four real agent CLIs on the scripted model, and leaves nothing behind.
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { EXAMPLE_SCRIPTS } from '../tests/support/example-scripts.js'
import { AGENT_IDS, createSandbox } from '../tests/support/sandbox.js'
import { fail, ROOT, runUntilStopped } from './install.js'

const EXAMPLES = ['tide-table', 'rmb-uppercase', 'storyboard']
/** What a window needs, and what Electron needs to be fetched or found. */
const FOR_THE_APP = /^(WAYLAND_DISPLAY|XDG_RUNTIME_DIR|XMODIFIERS|GTK_IM_MODULE|ELECTRON_(OVERRIDE_DIST_PATH|MIRROR))$/

export const DEMO_SANDBOX = { scripts: EXAMPLE_SCRIPTS, agents: AGENT_IDS, confines: true }

/** The demo is not part of the app, so its words are not in the app's catalogue. */
export const DEMOS = {
  en: {
    example: 'tide-table',
    label: 'Demo: the model’s answers are scripted, so they do not show how a real model behaves.',
    notice: (folder) => `You need no account. The demo works in ${folder}, and deletes that folder when it ends.`,
    usage: `Usage: npm run demo -- [${EXAMPLES.join('|')}] [--lang en|zh-CN]`,
  },
  'zh-CN': {
    example: 'rmb-uppercase',
    label: '演示：模型的回答是预先写好的，不代表真实模型的表现。',
    notice: (folder) => `无需账号。演示使用临时文件夹 ${folder}，结束时会将其删除。`,
    usage: `用法：npm run demo -- [${EXAMPLES.join('|')}] [--lang en|zh-CN]`,
  },
}

/** As in src/domain/model/language.ts, which the oldest supported Node cannot import. */
const languageOf = (tag) => ({ en: 'en', zh: 'zh-CN' })[/^(en|zh)([-_.]|$)/.exec(String(tag).trim().toLowerCase())?.[1]]

/** The language is that of `--lang`, or else of SKILLWALK_LANG, or else of the system. */
function choose(args) {
  const { values, positionals } = parseArgs({ args, strict: false, options: { lang: { type: 'string' } } })
  const { lang = process.env.SKILLWALK_LANG || undefined, ...unknown } = values
  const system = languageOf(new Intl.NumberFormat().resolvedOptions().locale) ?? 'en'
  const language = lang === undefined ? system : languageOf(lang)
  const words = DEMOS[language ?? system]
  const [example = words.example, ...extra] = positionals
  if (!language || !EXAMPLES.includes(example) || extra.length + Object.keys(unknown).length > 0) fail(words.usage)
  return { language, example }
}

export async function demo(args) {
  const { language, example } = choose(args)
  const { label, notice } = DEMOS[language]
  const sandbox = await createSandbox(DEMO_SANDBOX)
  const forTheApp = Object.fromEntries(Object.entries(process.env).filter(([name]) => FOR_THE_APP.test(name)))
  console.error(`${label}\n${notice(sandbox.root)}`)
  await runUntilStopped(process.execPath, [join(ROOT, 'bin/skillwalk.js'), sandbox.copyExample(example)], {
    env: { ...sandbox.env, ...forTheApp, SKILLWALK_LANG: language, SKILLWALK_LABEL: label },
  })
  // After Ctrl+C, Electron is still writing its own files for a moment.
  await sleep(1000)
  sandbox.remove()
}
