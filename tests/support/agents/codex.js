import { responses } from '../wires/responses.js'
import { DUMMY_KEY, textWith } from './common.js'

export const codex = {
  package: '@openai/codex',
  wire: responses,
  files: (url) => ({
    '.codex/config.toml': [
      'model_provider = "scripted"',
      'check_for_update_on_startup = false',
      // It would keep a /tmp/.git during each command, which Claude Code's sandbox in another test can fill for good.
      '[sandbox_workspace_write]\nexclude_slash_tmp = true',
      '[analytics]\nenabled = false',
      '[features]\nplugins = false',
      `[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"`,
      'env_key = "SCRIPTED_KEY"\nwire_api = "responses"\n',
    ].join('\n'),
  }),
  variables: () => ({ SCRIPTED_KEY: DUMMY_KEY }),
  noLogin: { env: () => ({ SCRIPTED_KEY: null }) },
  configuration: ['.agents/**', '.codex/{*.toml,AGENTS.md,rules/**,skills/[!.]*/**}'],
  skillsFolder: '.agents/skills',
  userSkills: '.agents/skills',
  denial: { '.codex/rules/default.rules': 'prefix_rule(pattern=["cat"], decision="forbidden")\n' },
  permission: 'Yes, proceed',
  asking: (questions) => ({
    tool: 'request_user_input',
    input: {
      questions: questions.map(({ question, header, options }, at) => ({ question, header, options, id: `q${at}` })),
    },
  }),
  list: ['### Available skills', /^- (\S+): (.*?) ?\(file: .*\)$/gm],
  async listing(run, _sandbox, ...flags) {
    const text = textWith(await run(['debug', 'prompt-input', ...flags, 'Hello']), '/SKILL.md)')
    const entries = text.matchAll(/^- .*\(file: \w+\/(sw-[^/]+)\S*\/SKILL\.md\)$/gm)
    return [...entries].map(([entry, folder]) => [folder, entry])
  },
}
