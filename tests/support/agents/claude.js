import { anthropic } from '../wires/anthropic.js'
import { DUMMY_KEY, sent } from './common.js'

export const claude = {
  package: '@anthropic-ai/claude-code',
  wire: anthropic,
  files: () => ({ '.claude.json': JSON.stringify({ hasCompletedOnboarding: true }) }),
  variables: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_AUTH_TOKEN: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  }),
  noLogin: { env: () => ({ ANTHROPIC_AUTH_TOKEN: null }) },
  configuration: ['.claude.json', '.claude/{settings*.json,CLAUDE.md,skills/**}'],
  skillsFolder: '.claude/skills',
  userSkills: '.claude/skills',
  denial: { '.claude/settings.json': JSON.stringify({ permissions: { deny: ['Skill(tides)'] } }) },
  permission: 'Do you want to proceed?',
  asking: (questions) => ({
    tool: 'AskUserQuestion',
    input: { questions: questions.map(({ isMultiple, ...rest }) => ({ ...rest, multiSelect: isMultiple })) },
  }),
  list: ['skills are available for use with the Skill tool', /^- ([\w-]+)(?: \(.*?\))?(?:: (.*))?$/gm],
  async listing(run, sandbox) {
    // Past its budget it would shorten the list.
    await run(['-p', '--setting-sources', 'project', '--', 'Hello there'], {
      SLASH_COMMAND_TOOL_CHAR_BUDGET: '9000000',
    })
    // The last of ours is there to mark their end.
    const entries = sent(sandbox, '\n- sw-')
      .split(/\n(?=- sw-)/)
      .slice(1, -1)
    return entries.map((entry) => [/sw-\w+/.exec(entry)[0], entry])
  },
}
