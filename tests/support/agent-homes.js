// What a user's home and environment hold once each agent is set up: here, for the scripted model and a dummy key.
export const DUMMY_KEY = 'dummy-key-for-tests'

export function agentFiles(url) {
  const model = { tool_call: true, cost: { input: 3, output: 15 }, limit: { context: 200_000, output: 8000 } }
  return {
    '.claude.json': JSON.stringify({ hasCompletedOnboarding: true }),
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
    '.gemini/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    }),
    '.config/opencode/opencode.json': JSON.stringify({
      ...{ $schema: 'https://opencode.ai/config.json', autoupdate: false, share: 'disabled' },
      ...{ enabled_providers: ['scripted'], model: 'scripted/one' },
      provider: {
        scripted: {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: `${url}/v1` },
          models: { one: model, two: model },
        },
      },
    }),
    '.local/share/opencode/auth.json': JSON.stringify({ scripted: { type: 'api', key: DUMMY_KEY } }),
    // OpenCode would spend seconds of each start on its catalogue of hosted models, and on installing this from npm.
    '.cache/opencode/models.json': '{}',
    '.config/opencode/node_modules/.keep': '',
    '.config/opencode/package-lock.json': '{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}',
    '.npmrc': 'offline=true\n',
  }
}

export function agentVariables(url) {
  const downloads = ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS']
  return {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_AUTH_TOKEN: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    SCRIPTED_KEY: DUMMY_KEY,
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: DUMMY_KEY,
    // Left with no key, Gemini CLI would look for a cloud machine's own credentials.
    METADATA_SERVER_DETECTION: 'none',
    ...Object.fromEntries(downloads.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
    NPM_CONFIG_OFFLINE: 'true',
  }
}
