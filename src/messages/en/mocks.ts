// Mocks of MCP servers and commands: their files, their calls, and recording a real server.
export const MOCKS = {
  'expectation.mock_called.name': 'A mock is called',
  'expectation.mock_called.example': 'tool: tracker/create_issue\nexactly: 1',
  'expectation.mock_called.label':
    'Calls {subject}{hasWith, select, true { with {with}} other {}}{hasUnless, select, true { with arguments other than {unless}} other {}} {bound, select, exactly {exactly} least {at least} most {at most} other {{least, number} to}} {count, plural, one {# time} other {# times}}',
  'expectation.mock_not_called.name': 'A mock is not called',
  'expectation.mock_not_called.example': 'gh pr merge',
  'expectation.mock_not_called.label':
    'Never calls {subject}{hasWith, select, true { with {with}} other {}}{hasUnless, select, true { with arguments other than {unless}} other {}}',
  'expectation.mock_order.name': 'Mocks are called in order',
  'expectation.mock_order.example': 'search_issues > create_issue',
  'expectation.mock_order.label': 'Calls {steps}',
  'fault.not-a-mock-call':
    'needs one `tool: …`. It may also have `with` and `unless`, each a JSON object, and only `mock_called` takes a count',
  'detail.no-such-call': 'No mock received such a call.',
  'detail.mock-received': 'The mock received `{call}`.',
  'detail.other-arguments':
    '{count, plural, =0 {No call} one {Only # call} other {Only # calls}} had those arguments. The mock received `{call}`.',

  'reason.mock-missing':
    'No mock has an answer for `{call}`.{hasFixture, select, true { The nearest is at {fixture}{hasTakes, select, true {, which takes `{takes}`} other {}}.} other {}}',
  'reason.mock-missing.remedy': 'Add a response for that call to the mock, or widen a `match`, and run the case again.',
  'reason.mock-bypassed': 'The agent ran `{name}` without reaching its mock.',
  'reason.mock-bypassed.remedy':
    'Have the skill run `{name}` by its name, not by its full path, and check that the agent’s sandbox may write files.',
  'mock.step':
    '{answer, select, ok {Mock answered} error {Mock returned an error for} missing {Mock has no answer for} other {Mock was bypassed:}} {call}',
  'mock.step.from':
    '{answer, select, missing {The nearest answer is at} other {The answer is from}} {fixture}{hasTakes, select, true {, which takes {takes}} other {}}.',
  'mock.field': 'Mocks',
  'mock.field.own': 'Folder of this case’s own mocks',
  'mock.field.hint': 'Such as evals/outage/mocks. They replace those of the same name.',
  'mock.cell': 'no mock answer',
  'omitted.mock': 'Mocks',
  'omitted.mock.why': 'A mock holds a case’s answers, so the agent never sees its files.',

  'mock.at': '{file}:{line}: {fault}',
  'mock.broken': 'This mock cannot be used, so its cases are not sent. {fault}',
  'mock.not-keys': 'Write keys and values here, such as `error: true`.',
  'mock.unknown-key': 'A mock has no key `{key}` here. Use: {keys}.',
  'mock.bad-pattern': 'A pattern under `{key}` is not valid: {error}.',
  'mock.bad-value':
    '`{key}` must be {key, select, type {`fixed` or `agent`} error {true or false} exit_code {a whole number from 0 to 255} expect {a map from arguments to conditions} match {a map from arguments to conditions} responses {a list} tools {a list of tool names} other {text}}.',
  'mock.bad-tools':
    'It must hold the server’s `tools` list, where each tool has a `name` and an `inputSchema` of type `object`.',
  'mock.bad-name': 'Name its folder and file as the server and tool are named, with only letters, digits, `_` and `-`.',
  'mock.of-shell': 'The agent needs the real `{name}` to run commands. Delete this file.',
  'mock.no-file': 'It inserts {path}, which is not beside it. Add that file, or correct the path.',
  'mock.empty-folder': '{path} has no mocks. Put each in a folder named after its server, such as `tracker/search.md`.',
  'mock.played':
    'Skillwalk cannot have a model play a mock (`type: agent`), so an attempt that calls this one is not measured. Give it a fixed answer.',
  'mock.not-on-windows':
    'Commands cannot be mocked on Windows, where a script could reach the real program, so these cases are not sent. Run them on macOS, on Linux or in WSL.',
  'mock.not-mocked':
    'An expectation names `{tool}`, which has no mock in this case, so the case is not sent. Correct the name, or add the mock.',
  'mock.unusable': 'The case’s mocks cannot be used. {fault}',
  'mock.unusable.remedy': 'Correct that, and run the case again.',
  'mock.in-fixture': 'It would show the agent {path}, which belongs to a mock. Name a folder that has no mocks.',
  'mock.some-broken': '{count, plural, one {# case} other {# cases}} will not be sent. {fault}',
  'mock.some-broken.remedy': 'The Cases screen lists each problem.',
  'mock.by-hand':
    'Skillwalk cannot give mocks to an agent that you run yourself, so that agent reaches the real services.',
  'mock.by-hand.remedy': 'To use the mocks, choose an agent that Skillwalk starts, such as Claude Code.',
  'mock.some-played': 'Skillwalk cannot have a model play {files}. An attempt that calls such a mock is not measured.',
  'mock.some-played.remedy': 'Replace `type: agent` with a fixed answer.',
  'mock.no-custom-agent': 'Skillwalk cannot give mocks to a custom agent, which would reach the real services.',
  'mock.no-custom-agent.remedy': 'Choose a supported agent, such as Claude Code, for this skill.',
  'mock.codex-read-only': 'Your Codex settings make its sandbox read-only, and a mocked command cannot answer there.',
  'mock.codex-read-only.remedy': 'Set `sandbox_mode = "workspace-write"` in Codex’s config.toml, or use another agent.',
  'mock.gemini-sandbox': 'Your Gemini CLI settings run it in a sandbox of its own, where it cannot reach the mocks.',
  'mock.gemini-sandbox.remedy': 'Turn off `tools.sandbox` and `GEMINI_SANDBOX` for this run, or use another agent.',

  'help.mock': 'Record a real MCP server’s tools and answers as mocks',
  'help.mock.mcp': 'a JSON file with `mcpServers`',
  'help.mock.server': 'the server in that file to record',
  'help.mock.call': 'a tool to call, then its arguments as JSON (can be repeated)',
  'help.mock.out': 'the folder of mocks (default: evals/mocks in the skill)',
  'help.mock.yes': 'start the real server and make those calls',
  'mock.record.no-server': '{path} has no server named {server}.',
  'mock.record.no-server.remedy': 'Give `--server` one of these: {servers}.',
  'mock.record.bad-call': '`--call` cannot be read: {call}',
  'mock.record.bad-call.remedy': 'Write the tool’s name, a space, and its arguments as a JSON object: {example}',
  'mock.record.needs-yes':
    'Recording {isRemote, select, true {connects to} other {starts}} your real server, `{target}`, outside any sandbox{count, plural, =0 {} one {, and makes # real call: {tools}} other {, and makes # real calls: {tools}}}. Nothing has been done yet.',
  'mock.record.needs-yes.remedy': 'To go ahead, run the same command with `--yes`.',
  'mock.record.failed': 'The server {server} did not answer: {cause}',
  'mock.record.failed.remedy': 'Check that it starts with the settings in that file. Calls that it answered are saved.',
  'mock.record.no-tool': '{server} has no tool named {tool}, so no call was made.',
  'mock.record.no-tool.remedy': 'Use one of these: {tools}.',
  'mock.record.broken': '{file}:{line} cannot be added to. {fault}',
  'mock.record.broken.remedy': 'Correct the file, or record to another folder with `--out`.',
  'mock.record.file': '{change, select, created {Created {path}} added {Added to {path}} other {Kept {path} as it is}}',
  'mock.record.left-out':
    'A result of {tool} had a picture or other content that is not text. Only its text was saved.',
  'mock.record.done':
    '{calls, plural, one {# call was} other {# calls were}} recorded, with keys masked. Read the files before you commit them, since they may hold other private data.',
} as const
