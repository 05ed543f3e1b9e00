// The table of what each agent loads, against what the real CLIs send to the scripted model.
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { read as readAsCodex } from '../../../src/engine/agents/codex/loader'
import { loadingsOf } from '../../../src/engine/agents/loading'
import { readSkillSource } from '../../../src/engine/skills/source'
import { isFull } from '../../support/full.js'
import { LAST_SKILL, listedBy, runAgent, skillsIn } from '../../support/listings.js'
import { oddFrontMatters } from '../../support/odd-front-matter.js'
import { createSandbox, AGENT_IDS, writeFiles } from '../../support/sandbox.js'
import { tempSkill } from '../../support/skills.js'

const skill = (name, fields = `description: About ${name}.`) =>
  `---\nname: ${name}\n${fields}\n---\n# Heading of ${name}\n`
const FILES = {
  'sw-plain/SKILL.md': skill('sw-plain'),
  'sw-chinese/SKILL.md': skill('sw-chinese', 'description: 查询潮汐。'),
  'sw-crlf/SKILL.md': skill('sw-crlf').replaceAll('\n', '\r\n'),
  'sw-bom/SKILL.md': `\ufeff${skill('sw-bom')}`,
  'sw-colon/SKILL.md': skill('sw-colon', 'description: Use for: tides'),
  'sw-hash/SKILL.md': skill('sw-hash', 'description: Posts to #tides'),
  'sw-broken/SKILL.md': skill('sw-broken', 'description: Fine\nother: [unclosed "x\n  more: : x\n"'),
  'sw-bare/SKILL.md': '# Heading of sw-bare\n',
  'sw-late/SKILL.md': `\n${skill('sw-late')}`,
  'sw-lower/skill.md': skill('sw-lower'),
  'sw-nameless/SKILL.md': '---\ndescription: About sw-nameless.\n---\nBody\n',
  'sw-silent/SKILL.md': skill('sw-silent', 'license: MIT'),
  'sw-folder/SKILL.md': skill('sw-renamed'),
  'sw-long/SKILL.md': skill('sw-long', `description: ${'x'.repeat(2000)}`),
  'sw-when/SKILL.md': skill('sw-when', 'description: Tides.\nwhen_to_use: At sea.'),
  'sw-manual/SKILL.md': skill('sw-manual', 'description: Tides.\ndisable-model-invocation: true'),
  'sw-paths/SKILL.md': skill('sw-paths', 'description: Tides.\npaths: "*.csv"'),
  'sw-policy/SKILL.md': skill('sw-policy'),
  'sw-policy/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
  'sw-linked/real.md': skill('sw-linked'),
  'sw-hints/SKILL.md': skill('sw-hints', 'description: Tides.\nargument-hint: [port] [day|night]'),
  'sw-dashes/SKILL.md': skill('sw-dashes', 'description: Tides --- high and low.'),
  'sw-escaped/SKILL.md': skill('sw-escaped', 'description: "Tides -\\x2d- high and low."'),
  'sw-outer/SKILL.md': skill('sw-outer'),
  'sw-outer/templates/new/SKILL.md': skill('sw-inner'),
}
const GENERATED = await oddFrontMatters(Number(process.env.TEST_SEED ?? 16), isFull ? 200 : 40)
const ALL = { ...FILES, ...Object.fromEntries(GENERATED.map(([folder, text]) => [`${folder}/SKILL.md`, text])) }
const FOLDERS = [...new Set(Object.keys(ALL).map((path) => path.split('/')[0]))]
const loadingIn = (agent, folder) => loadingsOf(readSkillSource(folder)).find((each) => each.agent === agent)

async function staged(agent, folders) {
  const sandbox = await createSandbox({ agents: AGENT_IDS })
  onTestFinished(sandbox.remove)
  const cwd = join(sandbox.tmp, 'workspace')
  const files = Object.entries(ALL).filter(([path]) => folders.includes(path.split('/')[0]))
  const skills = writeFiles(skillsIn(cwd, agent), { ...Object.fromEntries(files), ...LAST_SKILL })
  if (folders.includes('sw-linked')) symlinkSync('real.md', join(skills, 'sw-linked/SKILL.md'))
  return { sandbox, cwd, skills }
}

const onLinux = test.runIf(process.platform === 'linux')

onLinux.each(AGENT_IDS)('%s tells the model what we say it does', async (agent) => {
  const { sandbox, cwd, skills } = await staged(agent, FOLDERS)
  const listed = await listedBy(sandbox, agent, cwd)
  const ours = FOLDERS.map((folder) => [folder, loadingIn(agent, join(skills, folder))])
  // Gemini CLI reads `name: >-` in broken YAML as the name `--`, and keeps one skill of a name.
  const alone = ours.filter(([, { preview }]) => !preview?.startsWith('<name>--<'))
  const told = (folder, preview) => ({ text: ALL[`${folder}/SKILL.md`], lines: preview?.split('\n').sort() })
  expect(alone.map(([folder, { preview }]) => told(folder, preview))).toEqual(
    alone.map(([folder]) => told(folder, listed[folder])),
  )
  expect(await runAgent(sandbox, agent, cwd, ['--version'])).toContain(ours[0][1].version)
})

// Past its budget for the list, it would shorten every description.
const BATCHES = Object.values(Object.groupBy(GENERATED, (_, index) => Math.floor(index / 40)))

onLinux.each(BATCHES.map((batch) => [batch[0][0], batch.map(([folder]) => folder)]))(
  'codex, with descriptions on, reads them as we do from %s on',
  async (_, folders) => {
    const { sandbox, cwd, skills } = await staged('codex', folders)
    const ours = folders.flatMap((folder) => {
      const { name, description } = readAsCodex(readSkillSource(join(skills, folder)))
      if (!description) return []
      const letters = [...description]
      const sent = letters.length > 1024 ? `${letters.slice(0, 1021).join('')}...` : description
      return [[folder, `- ${name || folder}: ${sent} (file: r1/${folder}/SKILL.md)`]]
    })
    expect(Object.fromEntries(ours)).toEqual(
      await listedBy(sandbox, 'codex', cwd, '--disable', 'omit_skill_descriptions'),
    )
  },
)

test.each([
  ['two hints in brackets', FILES['sw-hints/SKILL.md'], ['loads', 'no-description', 'loads', 'dropped']],
  ['three hyphens', FILES['sw-dashes/SKILL.md'], ['cut', 'no-description', 'loads', 'loads']],
  [
    'three hyphens in quotes',
    skill('tides', 'description: "a --- b"'),
    ['no-description', 'no-description', 'loads', 'loads'],
  ],
  [
    'three hyphens before it',
    skill('a', 'license: a---b\ndescription: c'),
    ['no-description', 'no-description', 'loads', 'loads'],
  ],
  ['a tab', skill('tides', 'description: T\nmetadata:\n\ta: b'), ['loads', 'dropped', 'loads', 'loads']],
])('the table’s verdicts for %s', (_, text, results) => {
  const folder = tempSkill({ 'SKILL.md': text })
  expect(['claude', 'codex', 'gemini', 'opencode'].map((agent) => loadingIn(agent, folder).result)).toEqual(results)
})
