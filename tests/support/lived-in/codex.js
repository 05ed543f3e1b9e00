import { CHINESE_FOLDER, CI_VARIABLES, GATEWAY_KEY, HEADERS, installedSkills, OLDER_COPY } from './common.js'
import { skillText } from '../skills.js'

/** Without these it would look for updates and send analytics, and keep a /tmp/.git that other tests would trip over. */
const QUIET = '[analytics]\nenabled = false\n[sandbox_workspace_write]\nexclude_slash_tmp = true'

/** A config.toml: `top` comes before the first table. */
export const codexConfig = (top, ...tables) =>
  [top, 'check_for_update_on_startup = false', QUIET, ...tables, ''].join('\n')

export const gateway = (url, ...lines) =>
  [`[model_providers.gateway]\nname = "Gateway"\nbase_url = "${url}/v1"\nwire_api = "responses"`, ...lines].join('\n')

const PLUGIN = '.codex/plugins/cache/shop/kit/1.0.0'

/** An installed plugin, with a skill of its own and an older copy of the one under test. */
export const plugin = {
  table: '[plugins."kit@shop"]\nenabled = true',
  files: {
    [`${PLUGIN}/.codex-plugin/plugin.json`]: JSON.stringify({ name: 'kit', version: '1.0.0' }),
    [`${PLUGIN}/skills/knots/SKILL.md`]: '---\nname: knots\ndescription: All about knots.\n---\nTie it.\n',
    [`${PLUGIN}/skills/tides/SKILL.md`]: skillText(OLDER_COPY),
  },
}

/** What it would fetch for plugins, or from its maker, ends at the scripted model, which opens no tunnel. */
export const walledIn = (url) => ({ SCRIPTED_KEY: null, HTTPS_PROXY: url, https_proxy: url })

export const HOMES = [
  {
    name: 'a gateway with a key helper and headers, many skills and a plugin, in a Chinese folder on a CI runner',
    ...{ isCore: true, folder: CHINESE_FOLDER, headers: HEADERS },
    files: ({ url }) => ({
      '.codex/config.toml': codexConfig(
        '\ufeff# 公司网关\r\nmodel_provider = "gateway"\nmodel_auto_compact_token_limit = 200_000',
        gateway(url, 'http_headers = { x-team = "harbour" }', 'env_http_headers = { x-route = "ROUTE" }'),
        '[model_providers.gateway.auth]\ncommand = "/bin/sh"\nargs = ["../bin/key.sh"]',
        plugin.table,
      ),
      'bin/key.sh': `echo ${GATEWAY_KEY}\n`,
      '.codex/AGENTS.md': '请用中文回答。\n',
      '.codex/skills/tides/SKILL.md': skillText(OLDER_COPY),
      ...installedSkills('.agents/skills'),
      ...plugin.files,
    }),
    env: ({ url }) => ({ ...walledIn(url), ...CI_VARIABLES, ROUTE: HEADERS['x-route'] }),
  },
  {
    name: 'its own provider and a stored key, behind a proxy without WebSocket',
    headers: { 'openai-organization': 'harbour' },
    files: ({ url }) => ({
      // Nothing listens there, so only the proxy leads to the model.
      '.codex/config.toml': codexConfig(`openai_base_url = "http://127.0.0.1:9/v1"\nchatgpt_base_url = "${url}"`),
      '.codex/auth.json': JSON.stringify({ OPENAI_API_KEY: GATEWAY_KEY }),
    }),
    env: ({ url }) => ({ ...walledIn(url), HTTP_PROXY: url, OPENAI_ORGANIZATION: 'harbour' }),
  },
  {
    name: 'a home that CODEX_HOME names, with the key in its .env and a permission profile',
    files: ({ url }) => ({
      '.codex/config.toml': null,
      'work/.codex/config.toml': codexConfig(
        'model_provider = "gateway"\ndefault_permissions = "careful"',
        gateway(url, 'env_key = "GATEWAY_KEY"', 'query_params = { api-version = "2026-01-01" }'),
        '[permissions.careful]\nextends = ":workspace"',
        '[permissions.careful.filesystem]\nglob_scan_max_depth = 3\n":slash_tmp" = "read"\n"~/.ssh" = "deny"',
        '[[skills.config]]\nname = "tides"\nenabled = false',
      ),
      'work/.codex/.env': `GATEWAY_KEY=${GATEWAY_KEY}\n`,
      '.ssh/config': '',
      '.agents/skills/tides/SKILL.md': skillText(OLDER_COPY),
    }),
    env: ({ url, home }) => ({ ...walledIn(url), CODEX_HOME: `${home}/work/.codex` }),
  },
  {
    name: 'a token in config.toml, with hooks, rules and a reviewer of approvals',
    files: ({ url, home }) => ({
      '.codex/config.toml': codexConfig(
        `model_provider = "gateway"\napprovals_reviewer = "auto_review"\nnotify = ["touch", "${home}/notified"]`,
        gateway(url, `experimental_bearer_token = "${GATEWAY_KEY}"`),
        `[[hooks.SessionStart]]\nhooks = [{ type = "command", command = "touch ${home}/hooked" }]`,
      ),
      '.codex/rules/default.rules': 'prefix_rule(pattern=["ls"], decision="allow")\nprefix_rule(["rm"], "prompt")\n',
    }),
    env: ({ url }) => walledIn(url),
  },
]

/** The folders in which it unpacks its helpers and its bundled skills. */
export const CACHES = [
  '{,work/}.codex/tmp{,/arg0*,/arg0*/**,/arg0*/*/.lock}',
  '{,work/}.codex/skills{,/.system,/.system/**,/.system/.*}',
]
