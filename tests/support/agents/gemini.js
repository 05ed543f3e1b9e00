import { gemini as wire } from '../wires/gemini.js'
import { DUMMY_KEY, fromXml, XML_LIST } from './common.js'

export const gemini = {
  package: '@google/gemini-cli',
  wire,
  files: () => ({
    '.gemini/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    }),
  }),
  variables: (url) => ({
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: DUMMY_KEY,
    // Left with no key, Gemini CLI would look for a cloud machine's own credentials.
    METADATA_SERVER_DETECTION: 'none',
  }),
  noLogin: { env: () => ({ GEMINI_API_KEY: null }) },
  configuration: ['.gemini/**'],
  skillsFolder: '.agents/skills',
  userSkills: '.gemini/skills',
  denial: { '.gemini/policies/own.toml': '[[rule]]\ntoolName = "activate_skill"\ndecision = "deny"\npriority = 100\n' },
  permission: 'Allow once',
  asksToLoad: true,
  async stopRetrying(app) {
    await app.shows('Keep trying').catch(() => app.shows('Keep trying'))
    app.type('\x1b[A')
    await Promise.any(['● 2. Stop', '● 3. Stop'].map((choice) => app.shows(choice)))
    app.type('\r')
  },
  asking: (questions) => ({
    tool: 'ask_user',
    input: {
      questions: questions.map(({ isMultiple, ...rest }) => ({ ...rest, type: 'choice', multiSelect: isMultiple })),
    },
  }),
  list: XML_LIST,
  async listing(run, sandbox) {
    await run(['-p', 'Hello there'], { GEMINI_CLI_TRUST_WORKSPACE: 'true' })
    return fromXml(sandbox)
  },
}
