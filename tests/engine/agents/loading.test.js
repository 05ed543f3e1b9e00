// The table of what each agent loads, against the real CLIs. None of them reaches anything but the scripted model.
import { execa } from 'execa'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { loadingsOf } from '../../../src/engine/agents/loading'
import { readSkillSource } from '../../../src/engine/skills/source'
import { createSandbox, AGENT_IDS, writeFiles } from '../../support/sandbox.js'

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
}
const asXml = (name, description) => `<name>${name}</name>\n<description>${description}</description>`
const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn))
const listLines = (json) =>
  stringsIn(JSON.parse(json))
    .join('\n')
    .match(/^- sw-.*/gm)

/** Each gives what its model is told, or would be, in the form of our preview. */
const LISTINGS = {
  async claude(run, { model }) {
    await run('claude', ['-p', '--setting-sources', 'project', '--', 'Hello there'])
    return listLines(model.requests.findLast(({ prompt }) => prompt).raw)
  },
  codex: async (run) => listLines(await run('codex', ['debug', 'prompt-input', 'Hello'])),
  async gemini(run) {
    const text = await run('gemini', ['skills', 'list'], { GEMINI_CLI_TRUST_WORKSPACE: 'true' })
    return [...text.matchAll(/^(sw-\S+) \[Enabled\]\s+Description: (.*)/gm)].map(([, name, description]) =>
      asXml(name, description),
    )
  },
  async opencode(run) {
    const json = await run('opencode', ['debug', 'skill'])
    return JSON.parse(json).flatMap(({ name, description }) =>
      name.startsWith('sw-') && description ? [asXml(name, description)] : [],
    )
  },
}

test.runIf(process.platform === 'linux').each(Object.keys(LISTINGS))('%s lists what we say it does', async (agent) => {
  const sandbox = await createSandbox({ agents: AGENT_IDS })
  onTestFinished(sandbox.remove)
  const cwd = join(sandbox.tmp, 'workspace')
  const skills = writeFiles(join(cwd, agent === 'claude' ? '.claude/skills' : '.agents/skills'), FILES)
  symlinkSync('real.md', join(skills, 'sw-linked/SKILL.md'))
  const run = async (file, args, env) =>
    (
      await execa(join(sandbox.bin, file), args, {
        cwd,
        env: { ...sandbox.env, ...env },
        extendEnv: false,
        stdin: 'ignore',
      })
    ).stdout

  const folders = new Set(Object.keys(FILES).map((path) => path.split('/')[0]))
  const ours = [...folders].map((name) =>
    loadingsOf(readSkillSource(join(skills, name))).find((each) => each.agent === agent),
  )
  expect(ours.flatMap(({ preview }) => preview ?? []).sort()).toEqual((await LISTINGS[agent](run, sandbox)).sort())
  expect(await run(agent, ['--version'])).toContain(ours[0].version)
})
