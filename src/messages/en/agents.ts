export const AGENTS = {
  'agent-name.custom': 'Custom',
  'agent-name.manual': 'Manual',
  'agent-name.unknown': 'The agent',

  'not-hidden.claude-skills': 'Claude Code’s bundled skills',
  'not-hidden.codex-skills': 'Codex’s bundled skills',
  'not-hidden.built-in': '{name}’s built-in skills',
  'not-hidden.opencode-skill': 'OpenCode’s built-in skill',
  'not-hidden.custom': 'whatever the command itself loads',
  'not-hidden.memory': 'your AGENTS.md',
  'not-hidden.memory-override': 'your AGENTS.override.md',
  'not-hidden.allow-rules': 'your allow rules',
  'not-hidden.subagent-roles': 'your subagent roles',
  'not-hidden.instructions-file': 'your model_instructions_file',
  'not-hidden.managed-hooks': 'managed hooks',
  'not-hidden.read-only': 'your read-only sandbox',

  'agent.wrong-path': 'There is no program at {path}, the path set for {name}.',
  'agent.wrong-path.remedy': 'Enter the program’s full path, or clear the setting.',
  'agent.not-installed': 'There is no `{command}` on your PATH, so {name} cannot run.',
  'agent.not-installed.remedy':
    'Install it with `{install}`, set its path under “Agents on this machine”, or use the manual agent.',
  'agent.no-command': 'The “{name}” agent has no command to run.',
  'agent.no-command.remedy': 'Choose another agent.',
  'agent.no-skill-list':
    '{name} {version} did not list its skills: {isTimedOut, select, true {no answer in {seconds} seconds} other {{isSilent, select, true {exit code {exitCode}} other {{said}}}}}',
  'agent.no-skill-list.remedy': 'Check that {name} starts in a terminal, and update it if it is old.',
  'agent.bad-settings': '{path} is not a valid JSON settings file, and your login may depend on it.',
  'agent.bad-settings.remedy': 'Correct that file.',
  'agent.bad-toml': '{path} is not a valid TOML settings file in UTF-8, and your login may depend on it.',
  'agent.bad-toml.remedy': 'Correct that file.',
  'agent.quit-command': '{name} would take “{text}” as the command to quit, and the model would never see it.',
  'agent.quit-command.remedy': 'Add another word to the message.',
  'agent.slash-command': '{name} would take /{command} as one of its own commands, and the model would never see it.',
  'agent.slash-command.remedy': 'Reword the message so that it does not begin with a slash.',
  'agent.needs-node': 'Skillwalk needs Node.js to follow what {name} does, and did not find `node` on PATH.',
  'agent.needs-node.remedy': 'Install Node.js, then start Skillwalk again.',
  'agent.hooks-hang':
    'The model asked for a subagent. This version of {name} would wait for ever, because you have a hook on tools.',
  'agent.hooks-hang.remedy': 'Choose the `clean` agent settings, or remove that hook.',
  'agent.long-prompt': '{name} takes a message on its command line, and this one is too long for that.',
  'agent.long-prompt.remedy': 'Shorten the message, or move part of it to a file in the workspace.',
  'agent.unknown-effort': '{name} has no reasoning effort named “{effort}”.',
  'agent.unknown-effort.remedy': 'Choose one of {efforts}.',
  'agent.hooks-off': '`{setting}` turns off the hooks in {name}, but Skillwalk needs them to see what the agent does.',
  'agent.hooks-off.remedy':
    '{isManaged, select, true {Ask your administrator to remove that setting, or use another agent.} other {Remove that setting, or choose the `clean` agent settings.}}',
  'agent.own-sandbox': '`{setting}` runs {name} in a sandbox of its own, where Skillwalk cannot see what it does.',
  'agent.own-sandbox.remedy': 'Turn that setting off for this run, or use another agent.',
  'agent.permission-refused': 'permission was refused.',

  'custom-agent.not-found': 'The custom agent’s program, `{program}`, was not found.',
  'custom-agent.not-found.remedy': 'Give the program’s full path.',
  'custom-agent.folder-outside': 'The skills folder {folder} is not inside the workspace.',
  'custom-agent.folder-outside.remedy': 'Give a folder such as `.agents/skills`.',
  'custom-agent.unsafe-prompt': 'A prompt inside a longer argument could be run as code.',
  'custom-agent.unsafe-prompt.remedy': 'Write `{placeholder}` as a separate argument, or as `--option={placeholder}`.',

  'mcp-file.not-json': '{path} is not valid JSON.',
  'mcp-file.not-json.remedy':
    'Write `{example}`. You can use `url` in place of `command`. A name can have letters, digits, `-` and `_`.',
  'mcp-file.invalid': '{path} does not define MCP servers correctly at `{key}`.',
  'mcp-file.invalid.remedy':
    'Write `{example}`. You can use `url` in place of `command`. A name can have letters, digits, `-` and `_`.',

  'claude.managed-hooks-only':
    'Your organisation’s Claude Code settings have `allowManagedHooksOnly`, but a walkthrough needs Skillwalk’s hooks to see what the agent does.',
  'claude.managed-hooks-only.remedy': 'Use sampling, which needs no hooks, or use the manual agent.',
  'claude.hooks-off':
    'Your Claude Code settings have `disableAllHooks`, but a walkthrough needs hooks to see what the agent does.',
  'claude.hooks-off.remedy': 'Remove that setting, or use sampling, which needs no hooks.',
  'claude.name-taken':
    'Claude Code has a built-in skill or command named {skill}, and lists that instead of your skill.',
  'claude.name-taken.remedy': 'Give the skill another `name`.',

  'codex.no-sandbox':
    'Codex’s Windows sandbox {status, select, updateRequired {needs to be set up again} other {is not set up}}, so Codex cannot run commands or read the skill.',
  'codex.no-sandbox.remedy':
    'Start `codex` in a terminal and accept its offer to set up the sandbox. If you are not an administrator, put `sandbox = "unelevated"` under `[windows]` in its config.toml.',
  'codex.no-commands':
    '{name} {version} could not start a command, which it must do to read a skill. It said: “{said}”',
  'codex.no-commands.remedy':
    'Check that Codex can run a command in your own terminal. `codex doctor` may show the cause. On Linux its sandbox needs user namespaces, which a container or AppArmor can block. On Windows, set up its sandbox again.',
  'codex.config-not-utf8': '{path} is not UTF-8, so Codex cannot read it.',
  'codex.config-not-utf8.remedy': 'Save that file as UTF-8.',
  'codex.config-invalid': '{path} is not valid TOML at line {line}.',
  'codex.config-invalid.remedy': 'Correct that file.',
  'codex.cannot-load': 'Codex cannot load {skill}: {said}.',
  'codex.cannot-load.remedy': 'Open Checks to see what to fix.',
  'codex.hooks-off': 'Hooks are turned off in Codex, but a walkthrough needs hooks to see what the agent does.',
  'codex.hooks-off.remedy':
    'Remove `hooks = false` from its config.toml and start a new walkthrough, or use sampling instead.',
  'codex.subagent-running':
    'Codex ended its turn while a subagent was still working. The subagent might still have loaded the skill.',
  'codex.subagent-running.remedy':
    '{retry, select, selfTest {Run the self-test again} request {Try again} other {Run the case again}}.',

  'copilot.cannot-load': 'Copilot CLI cannot load {skill}: {said}.',
  'copilot.cannot-load.remedy': 'Open Checks to see what to fix.',
  'copilot.hooks-off':
    'Your Copilot CLI settings have `disableAllHooks`. Skillwalk needs hooks, and turning them on would also run those of your plugins.',
  'copilot.hooks-off.remedy': 'Remove that setting, or choose the clean agent settings.',
  'gemini.no-bash': 'Gemini CLI has no shell to run commands in, because `bash` is not on your PATH.',
  'gemini.no-bash.remedy': 'Install bash, and check that it is on your PATH.',

  'opencode.shell-in-prompt': 'After a skill’s name, OpenCode would run the part between !` and ` as a shell command.',
  'opencode.shell-in-prompt.remedy': 'Put a space after the exclamation mark.',
  'opencode.stopped-early':
    'OpenCode stopped before the model had finished. This happens when a permission is refused.',
  'opencode.stopped-early.remedy':
    '{retry, select, selfTest {Run the self-test again} request {Try again} other {Run the case again}}, and allow what OpenCode asks for. With nobody watching it cannot ask, so check `permission` in its settings.',
  'opencode.config-invalid': '{source} does not have valid OpenCode settings, and your login may depend on them.',
  'opencode.config-invalid.remedy': 'Correct those settings.',

  'version.old': '{name} {version} is too old: Skillwalk needs {least} or newer.',
  'version.old.remedy': 'Update {path} the way you installed it, such as with `{install}`.',
  'version.slow': '{name} did not report its version within {seconds} seconds.',
  'version.slow.remedy':
    'Run `{command} --version` in a terminal to see what it waits for: often the network, an update or a virus scan. Then try again.',
  'version.failed': '{name} at {path} failed when Skillwalk asked for its version. It said: “{said}”',
  'version.failed.remedy': 'Fix that error, or install it again with `{install}`.',
  'version.unreadable':
    'The version of {name} is unknown: `{command} --version` printed {isSilent, select, true {nothing.} other {“{said}”}}',
  'version.unreadable.remedy':
    'Check that {path} really is {name}. If it is a wrapper, make it pass on `--version`, or set the real path under “Agents on this machine”.',
  'version.unreleased': 'The version of {name} is unknown: {version} is a development build with no release number.',
  'version.unreleased.remedy': 'Install a release, {least} or newer, with `{install}`.',

  'fault.no-login': 'The agent is not logged in.{isSilent, select, true {} other { {name} said: “{said}”}}',
  'fault.no-login.remedy': 'Log in to {name} in your own terminal, or give it an API key. Then try again.',
  'fault.wrong-key': 'The model’s API refused the key or login. {name} said: “{said}”',
  'fault.wrong-key.remedy':
    'Correct the key, and check that it is the one for your provider or gateway. If you use a login, log in to {name} again. Then try again.',
  'fault.unreachable': 'The model’s API could not be reached. {name} said: “{said}”',
  'fault.unreachable.remedy':
    'Check the base URL in the settings of {name}, that the gateway is running, and that your VPN is on. A proxy that refuses the request or an untrusted certificate can cause the same error. Then try again.',
  'fault.certificate': 'The certificate of the model’s API is not trusted. {name} said: “{said}”',
  'fault.certificate.remedy':
    'Set `NODE_EXTRA_CA_CERTS` (for Codex, `SSL_CERT_FILE`) to the file with your company’s root certificate. If the certificate has expired or is for another host, tell whoever runs the gateway.',
  'fault.proxy': 'Your proxy did not let the request through. {name} said: “{said}”',
  'fault.proxy.remedy':
    'Put the proxy’s user name and password in `HTTPS_PROXY`, or add the gateway’s host to `NO_PROXY`. Then try again.',
  'fault.forbidden': 'The model’s API, or a proxy in front of it, denied access. {name} said: “{said}”',
  'fault.forbidden.remedy':
    'Check that your account may use this model from this network, and that you have set any header that your gateway requires.',
  'fault.bad-answer':
    'The API returned a web page or a broken stream instead of the model’s answer. {name} said: “{said}”',
  'fault.bad-answer.remedy':
    'Check that the base URL points to the API (it often ends in `/v1`), and that no proxy or sign-in page intercepts the request.',
  'fault.not-found': 'The model’s API did not find that path or that model. {name} said: “{said}”',
  'fault.not-found.remedy':
    'Check the model’s name and the path in the base URL. Often `/v1` is missing, or appears twice.',
  'fault.no-shell': '{name} has no shell to run commands in: “{said}”',
  'fault.no-shell.remedy':
    'On Windows, install Git for Windows, and correct `CLAUDE_CODE_GIT_BASH_PATH` if you have set it. On other systems, install bash, and check that it is on your PATH and that `SHELL` points to it.',
  'fault.token-limit': 'The reply reached the model’s token limit, so it is incomplete.',
  'fault.token-limit.remedy':
    'Raise the limit on output tokens in the settings of {name} or of your provider, or ask for a shorter reply.',
  'fault.rate-limit': 'The model is rate-limited. {name} said: “{said}”',
  'fault.rate-limit.remedy': 'Wait, then try again.',
  'fault.api-error': 'The model’s API failed. {name} said: “{said}”',
  'fault.api-error.remedy': 'Check your connection, provider, model and account, then try again.',
  'fault.unexplained':
    'The model’s API kept failing, and {name} does not say why. It may be a rate limit or an outage.',
  'fault.unexplained.remedy': 'Check your connection and your provider’s limits, then try again.',
  'fault.reply-stopped': 'The model’s API stopped the reply early. The reason that {name} gave is “{said}”.',
  'fault.reply-stopped.remedy': 'Check your connection, provider, model and account, then try again.',
  'fault.reply-unfinished':
    'The model’s API closed the stream with no `finish_reason`, so the reply may be incomplete.',
  'fault.reply-unfinished.remedy':
    'Try again. If this keeps happening, check that your provider or gateway sends `finish_reason`.',
  'fault.in-subagent': 'A subagent failed. {cause}',
  'fault.unreadable': 'Skillwalk could not understand the output of {name} {version}: {doubt}.',
  'fault.unreadable.remedy': 'Update Skillwalk, or use a version of {name} that Skillwalk is tested with.',

  'doubt.not-json': 'a line is not JSON',
  'doubt.record-format': 'a `{kind}` entry has an unknown format',
  'doubt.list-format': 'the list of skills has an unknown format',
  'doubt.reply-format': 'the reply has an unknown format',
  'doubt.request-format': 'a skill was requested in an unknown format',
  'doubt.no-prompt': 'the turn has no prompt',
  'doubt.no-reply': 'the turn ended with no reply',
  'doubt.exited-early': 'the agent exited without ending its turn',
  'doubt.no-end': 'the turn is over, but its end was not logged',
  'doubt.no-step-ended': 'no step of the turn was logged as finished',
  'doubt.empty-answer': 'one of the model’s answers has no text and no tool call',
  'doubt.unknown-part': 'the turn has a `{kind}` part, but no reply',
  'doubt.unexplained-tokens': 'the model used tokens that no known log entry explains',
  'doubt.call-missing': 'a tool call is missing from the log, or could not be read',
  'doubt.named-call-missing': 'a call to {tool} is missing from the log',
  'doubt.call-kind': 'a tool call has the unknown type `{kind}`',
  'doubt.no-result': 'a tool call has no result',
  'doubt.named-no-result': 'a call to {tool} has no result',
  'doubt.no-output': 'a call to {tool} has no output',
  'doubt.unknown-tool': 'the unknown tool {tool} may have loaded the skill',
  'doubt.no-skill-tool': 'the model asked for a skill, but had no tool to load one',
  'doubt.which-copy': 'the log does not show which copy of the skill loaded',
  'doubt.unknown-load': 'the skill’s instructions reached the model in an unknown way',
  'doubt.instructions-elsewhere': 'the skill’s instructions appear in a `{kind}` entry, but not in any tool’s output',
  'doubt.garbled-skill': 'a command printed SKILL.md, but the text is missing or garbled',
  'doubt.subagent-missing': 'a subagent’s log is missing',
  'doubt.subagent-running': 'the turn ended with a subagent at work',
  'doubt.subagent-start': 'a subagent was started in an unknown way',
  'doubt.no-thread': 'the hooks do not say which conversation they belong to',

  'process.no-editor': 'No editor was found on your PATH.',
  'process.no-editor.remedy': 'Add an editor such as `code`, `zed` or `subl` to your PATH, or open {path} yourself.',
  'process.batch-file': '{program} is a batch file, which would run parts of its arguments as commands.',
  'process.batch-file.remedy':
    'Give the path of the .exe that the batch file starts, or install the program with npm and put Node on your PATH.',
} as const
