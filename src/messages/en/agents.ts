export const AGENTS = {
  'agent-name.custom': 'Custom',
  'agent-name.manual': 'Manual',
  'not-hidden.claude-skills': 'Claude Code’s bundled skills',
  'not-hidden.codex-skills': 'Codex’s bundled skills',
  'not-hidden.gemini-skills': 'Gemini CLI’s built-in skills',
  'not-hidden.opencode-skill': 'OpenCode’s built-in skill',
  'not-hidden.custom': 'whatever the command itself loads',
  'not-hidden.memory': 'your AGENTS.md',
  'not-hidden.memory-override': 'your AGENTS.override.md',
  'not-hidden.allow-rules': 'your allow rules',
  'not-hidden.subagent-roles': 'your subagent roles',
  'not-hidden.instructions-file': 'your model_instructions_file',
  'not-hidden.managed-hooks': 'managed hooks',
  'not-hidden.read-only': 'your read-only sandbox',

  'codex.no-sandbox':
    'Codex’s Windows sandbox {status, select, updateRequired {needs to be set up again} other {is not set up}}, so it would run no command and could not read the skill.',
  'codex.no-sandbox.remedy':
    'Start `codex` in a terminal and accept its offer to set up the sandbox. Without an administrator’s rights, put `sandbox = "unelevated"` under `[windows]` in its config.toml.',
  'codex.no-commands':
    '{name} {version} could not start a command, and it needs one to read a skill. It said: “{said}”',
  'codex.no-commands.remedy':
    'Check that Codex can run a command in a terminal of your own; `codex doctor` may say why not. On Linux its sandbox needs user namespaces, which a container or AppArmor can forbid. On Windows, set its sandbox up again.',
  'version.old': '{name} {version} is too old: Skillwalk needs {least} or newer.',
  'version.old.remedy': 'Update {path} the way you installed it, such as with `{install}`.',
  'version.slow': '{name} did not report its version within {seconds} seconds.',
  'version.slow.remedy':
    'Run `{command} --version` in a terminal, to see what it waits for: often the network, an update or a virus scan. Then try again.',
  'version.failed': '{name} at {path} failed as it was asked for its version. It said: “{said}”',
  'version.failed.remedy': 'Correct what it names, or install it again with `{install}`.',
  'version.unreadable':
    'The version of {name} is unknown: `{command} --version` printed {isSilent, select, true {nothing.} other {“{said}”}}',
  'version.unreadable.remedy':
    'Check that {path} is {name} itself. If it is a wrapper, have it pass `--version` on, or set the real path under “Agents on this machine”.',
  'version.unreleased': 'The version of {name} is unknown: {version} is a development build, which names no release.',
  'version.unreleased.remedy': 'Install a release, {least} or newer, with `{install}`.',

  'fault.no-login': 'The agent is not logged in.{isSilent, select, true {} other { {name} said: “{said}”}}',
  'fault.no-login.remedy': 'Log in to {name} in a terminal of your own, or give it a key. Then try again.',
  'fault.wrong-key': 'The model’s API refused the key or login that it was given. {name} said: “{said}”',
  'fault.wrong-key.remedy':
    'Correct the key, and check that it is the one for your provider or gateway. If you use a login, log in to {name} again. Then try again.',
  'fault.unreachable': 'The model’s API could not be reached. {name} said: “{said}”',
  'fault.unreachable.remedy':
    'Check the base URL in the settings of {name}, and that the gateway is up and your VPN is on. A proxy that refuses, or a certificate that is not trusted, can look the same. Then try again.',
  'fault.certificate': 'The certificate of the model’s API is not trusted. {name} said: “{said}”',
  'fault.certificate.remedy':
    'Set `NODE_EXTRA_CA_CERTS`, or for Codex `SSL_CERT_FILE`, to the file of your company’s root certificate. If the certificate has expired or names another host, tell whoever runs the gateway.',
  'fault.proxy': 'Your proxy did not let the request through. {name} said: “{said}”',
  'fault.proxy.remedy':
    'Put its user name and password in `HTTPS_PROXY`, or add the gateway’s host to `NO_PROXY`. Then try again.',
  'fault.forbidden': 'The model’s API, or a proxy in front of it, forbade the request. {name} said: “{said}”',
  'fault.forbidden.remedy':
    'Check that your account may use this model from this network, and that any header which your gateway asks for is set.',
  'fault.bad-answer':
    'What came back was not a model’s answer, but a web page or a broken stream. {name} said: “{said}”',
  'fault.bad-answer.remedy':
    'Check that the base URL is that of the API, often with `/v1`, and that no proxy or sign-in page stands in the way.',
  'fault.not-found': 'The model’s API has nothing at that path, or no such model. {name} said: “{said}”',
  'fault.not-found.remedy':
    'Check the model’s name, and the path in the base URL: a `/v1` is often missing, or there twice.',
  'fault.no-shell': '{name} has no shell to run commands in: “{said}”',
  'fault.no-shell.remedy':
    'On Windows, install Git for Windows, and correct `CLAUDE_CODE_GIT_BASH_PATH` if you have set it. Elsewhere install bash, and check that it is on your PATH and that `SHELL` names it.',
} as const
