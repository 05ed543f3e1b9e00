// Descriptions at the very length where an agent cuts or refuses them, against what the real CLI sends.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { loadingsOf } from '../../../src/engine/agents/loading'
import { readSkillSource } from '../../../src/engine/skills/source'
import { sandboxed } from '../../support/cli.js'
import { isFull } from '../../support/full.js'
import { listedBy, skillsIn } from '../../support/listings.js'
import { writeFiles } from '../../support/sandbox.js'

/** With a name of five characters. */
const LIMITS = { reasonix: 125, ...(isFull && { kimi: 250, copilot: 1024 }) }

const descriptionsAt = (limit) => [
  ...['潮', '。', '🌊', '𠮷', 'e\u0301', '🇨🇳'].flatMap((sign) => [sign.repeat(limit), sign.repeat(limit + 1)]),
  ...['🌊'.repeat(limit >> 1), '🌊'.repeat((limit >> 1) + 1)],
  ...[-3, -2, -1].map((more) => `${'x'.repeat(limit + more)}👨‍👩‍👧 and more`),
  ...[-3, -2, -1].map((more) => `${'x'.repeat(limit + more)} y z`),
  ...[-2, -1].map((more) => `|\n  潮\n  ${'x'.repeat(limit + more)}`),
  `|-\n  潮\n\n  ${'x'.repeat(limit - 3)}`,
  `"潮\\n${'x'.repeat(limit - 1)}"`,
  `${'<&>'.repeat(10)}${'x'.repeat(limit - 30)}`,
]

test.runIf(process.platform === 'linux').each(Object.entries(LIMITS))(
  '%s keeps what we say of Chinese, emoji and line breaks at about %i characters',
  async (agent, limit) => {
    const sandbox = await sandboxed({ agents: [agent] })
    const cwd = join(sandbox.tmp, 'workspace')
    const texts = descriptionsAt(limit).map((text, index) => [`sw-${index + 10}`, text])
    const files = texts.map(([name, text]) => [`${name}/SKILL.md`, `---\nname: ${name}\ndescription: ${text}\n---\n`])
    const skills = writeFiles(skillsIn(cwd, agent), Object.fromEntries(files))
    const previewOf = (name) =>
      loadingsOf(readSkillSource(join(skills, name))).find((each) => each.agent === agent).preview
    const ours = texts.map(([name]) => [name, previewOf(name) ?? undefined])
    expect(await listedBy(sandbox, agent, cwd)).toEqual(Object.fromEntries(ours))
  },
)
