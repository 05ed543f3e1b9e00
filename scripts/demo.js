// Opens an example with the real agent CLIs on the scripted model. Only the agents that it has downloaded are kept.
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { EXAMPLE_SCRIPTS } from '../tests/support/example-scripts.js'
import { modulesOf } from '../tests/support/installs.js'
import { AGENT_IDS, createSandbox } from '../tests/support/sandbox.js'
import { startInstaller } from './demo-agents/installer.js'
import { CACHE, fail, isInstalled, ROOT, runUntilStopped } from './install.js'

const EXAMPLES = ['tide-table', 'rmb-uppercase', 'storyboard']
const PINNED = join(ROOT, 'tests/agents')
const DOWNLOADS = join(CACHE, 'agents')
/** What a window needs, and what Electron needs to be fetched or found. */
const FOR_THE_APP = /^(WAYLAND_DISPLAY|XDG_RUNTIME_DIR|XMODIFIERS|GTK_IM_MODULE|ELECTRON_(OVERRIDE_DIST_PATH|MIRROR))$/

export const DEMO_SANDBOX = { scripts: EXAMPLE_SCRIPTS, agents: AGENT_IDS, confines: true }

/** The demo is not part of the app, so its words are not in the app's catalogue. */
export const DEMOS = {
  en: {
    example: 'tide-table',
    label: 'Demo: the model’s answers are scripted, so they do not show how a real model behaves.',
    notice: (folder) => `You need no account. The demo works in ${folder}, and deletes that folder when it ends.`,
    downloads: `An agent is downloaded when you first use it, and kept in ${DOWNLOADS}.`,
    failed: {
      npm: (name, said) => `npm could not download ${name}. It said: “${said}”`,
      incomplete: (name, part) => `${name} is incomplete: ${part} did not arrive, or did not match its checksum.`,
      script: (name, said) => `${name} was downloaded, but its install script failed: “${said}”`,
      disk: (name, said) => `${name} could not be saved: ${said}`,
    },
    remedies: {
      npm: () => 'Check your network, and the registry and proxy in `npm config list`. Then start again.',
      script: () => 'It may not run on this system. Choose another agent.',
      disk: (cache) => `Check that you can write to ${cache} and that its disk has space. Then start again.`,
    },
    usage: `Usage: npm run demo -- [${EXAMPLES.join('|')}] [--lang en|zh-CN]`,
  },
  'zh-CN': {
    example: 'rmb-uppercase',
    label: '演示：模型的回答是预先写好的，不代表真实模型的表现。',
    notice: (folder) => `无需账号。演示使用临时文件夹 ${folder}，结束时会将其删除。`,
    downloads: `智能体会在首次使用时下载，并保存在 ${DOWNLOADS}。`,
    failed: {
      npm: (name, said) => `npm 无法下载 ${name}。它的输出：“${said}”`,
      incomplete: (name, part) => `${name} 不完整：${part} 没有下载下来，或与校验和不符。`,
      script: (name, said) => `${name} 已下载，但它的安装脚本运行失败：“${said}”`,
      disk: (name, said) => `无法保存 ${name}：${said}`,
    },
    remedies: {
      npm: () => '请检查网络，以及 `npm config list` 中的镜像源和代理，然后重新开始。',
      script: () => '它可能不支持这个系统。请改用其他智能体。',
      disk: (cache) => `请确认 ${cache} 可写，且所在磁盘有空间，然后重新开始。`,
    },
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

/** Says why a package was not fetched, and what to do. */
export function explainIn(language, cache) {
  const { failed, remedies } = DEMOS[language]
  return (name, { why = 'disk', message }) => ({
    message: failed[why](name, message),
    remedy: (remedies[why] ?? remedies.npm)(cache),
  })
}

/** A sandbox keeps what agents compile or unpack in the test install, which this demo lacks. */
const withOwnCaches = (env) =>
  Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value.replace(modulesOf('newest'), () => DOWNLOADS)]),
  )

export async function demo(args) {
  const { language, example } = choose(args)
  const { label, notice, downloads } = DEMOS[language]
  const hasAll = isInstalled(PINNED)
  const sandbox = await createSandbox({ ...DEMO_SANDBOX, ...(!hasAll && { agents: [] }) })
  const fetching = { project: PINNED, cache: DOWNLOADS, env: process.env, explain: explainIn(language, DOWNLOADS) }
  const installer = await startInstaller(sandbox, fetching)
  const forTheApp = Object.fromEntries(Object.entries(process.env).filter(([name]) => FOR_THE_APP.test(name)))
  console.error([label, notice(sandbox.root), ...(hasAll ? [] : [downloads])].join('\n'))
  await runUntilStopped(process.execPath, [join(ROOT, 'bin/skillwalk.js'), sandbox.copyExample(example)], {
    env: {
      ...(hasAll ? sandbox.env : withOwnCaches(sandbox.env)),
      ...installer.env,
      ...forTheApp,
      SKILLWALK_LANG: language,
      SKILLWALK_LABEL: label,
    },
  })
  await installer.close()
  // After Ctrl+C, Electron is still writing its own files for a moment.
  await sleep(1000)
  sandbox.remove()
}
