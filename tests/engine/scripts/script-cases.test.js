import { expect, test } from 'vitest'
import { brief, runSkill } from '../../support/scripts.js'

const ECHO = `import json, os, sys
open("out.txt", "w").write(open("in.txt").read())
print(json.dumps({"args": sys.argv[1:], "stdin": sys.stdin.read(), "port": os.environ["PORT"]}))`

test('arguments, stdin, environment and fixtures go in as typed, and each expectation can fail', async () => {
  const expectations = {
    right:
      '{ stdout: 1.10, json: { "args[1]": "007", stdin: 潮, port: "08" }, schema: { required: [args] }, files: { out.txt: sea, no.txt: false } }',
    exit: '{ exit_code: nonzero }',
    stdout: '{ stdout: 1.100 }',
    stderr: '{ stderr: x }',
    json: '{ json: { port: 8 } }',
    schema: '{ schema: { required: [zone] } }',
    files: '{ files: { out.txt: land } }',
  }
  const cases = Object.entries(expectations).map(
    ([name, expected]) =>
      `- { name: ${name}, script: a.py, args: [1.10, 007], stdin: 潮, env: { PORT: 08 }, fixtures: [tests/in.txt], probes: false, expected: ${expected} }`,
  )
  const report = await runSkill({ 'a.py': ECHO, 'tests/in.txt': 'sea', 'tests/scripts.yaml': cases.join('\n') })
  expect(brief(report)).toEqual([
    'failed exit',
    'failed files',
    'failed json',
    'failed schema',
    'failed stderr',
    'failed stdout',
    'passed right',
  ])
})

test.each([
  ['- script: a.py\n  expected:\n    stdot: x', 'tests/scripts.yaml:3: Unknown key `stdot`'],
  ['cases:\n  - script: ../../a.py', 'tests/scripts.yaml:2: `script`: The path must stay inside'],
])('%j is reported with its line', async (text, message) => {
  expect(await runSkill({ 'tests/scripts.yaml': text })).toMatchObject({
    results: [],
    problems: [{ message: expect.stringContaining(message) }],
  })
})

const CAREFUL = `import sys
value = sys.argv[1]
if not (value.isascii() and value.isdigit()):
    print("Give a whole number.", file=sys.stderr)
    sys.exit(2)
`
const STATE = 'import pathlib\np = pathlib.Path.home() / "seen"\nprint(p.exists())\np.touch()'

test.each([
  ['nothing in a careful script', CAREFUL, []],
  ['no state in a clock', `${CAREFUL}${STATE}\nimport time\nprint(time.time())`, []],
  ['a stack trace', 'import sys\nint(sys.argv[1])', ['probe-stack-trace a.py:2']],
  ['an error with exit 0', 'import sys\nif sys.argv[1] != "3": print("错误：不是数字")', ['probe-error-exit-0 a.py:2']],
  [
    'the same in JSON',
    'import sys\nif sys.argv[1] != "3": print(\'{"n": 0, "error": "no"}\')',
    ['probe-error-exit-0 a.py:2'],
  ],
  ['a silent failure', 'import sys\nsys.exit(0 if sys.argv[1] == "3" else 2)', ['probe-silent-failure a.py:2']],
  ['an executed canary', 'import os, sys\nos.system("echo " + sys.argv[1] + " 2>/dev/null")', ['probe-canary a.py:2']],
  [
    'no canary in an output path',
    'import pathlib, sys\np = pathlib.Path(sys.argv[1] or "out")\np.parent.mkdir(parents=True, exist_ok=True)\np.touch()',
    [],
  ],
  ['a write into the skill', `${CAREFUL}open(__file__ + ".log", "w")`, ['probe-writes-to-skill a.py:6']],
  ['a dry run that writes', `${CAREFUL}open("out", "w")  # --dry-run`, ['probe-dry-run a.py:6']],
  ['state left behind', CAREFUL + STATE, ['probe-state a.py:7']],
  ['a need for its own folder', 'import os\nopen("SKILL.md")', ['probe-working-folder a.py:2']],
])('the probes find %s', async (_, script, found) => {
  const { findings } = await runSkill({
    'a.py': script,
    'b.py': 'raise SystemExit("never run")',
    'tests/scripts.yaml': '- { script: a.py, args: [3] }',
  })
  expect(findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`)).toEqual(found)
})

test('an input file is tried missing, binary and huge, and a team can ask for exit codes', async () => {
  const script = `import os, sys
try: text = open(sys.argv[1]).read()
except OSError: sys.exit("No such input.")
if len(text) > 1e6: os._exit(2)`
  const { findings } = await runSkill({
    'a.py': script,
    'skillwalk.yaml': 'scripts: { exit_codes: true }',
    'tests/scripts.yaml': '- { script: a.py, args: [in.txt], files: { in.txt: sea } }',
  })
  expect(findings.map(({ rule, message }) => `${rule} ${message.split(' for ')[0]}`)).toEqual([
    'probe-exit-code With a missing file',
    'probe-stack-trace With a binary file',
    'probe-silent-failure With a 20 MB file',
  ])
})

test('a script that deletes is never given an empty value', async () => {
  const { findings, probes } = await runSkill({
    'a.sh': '[ -n "$1" ] || exit 1\nrm -f "./$1"',
    'tests/scripts.yaml': '- { script: a.sh, args: [x] }',
  })
  expect([findings, probes]).toEqual([[], 3])
})

test('a folder as a fixture is tried missing, and the next case still runs', async () => {
  const report = await runSkill({
    'a.py': 'import os, sys\nos.listdir(sys.argv[1])',
    'tests/data/in.txt': 'sea',
    'tests/scripts.yaml': '- { script: a.py, args: [data], fixtures: [./tests/data/] }\n- { script: a.py, args: [.] }',
  })
  expect([brief(report), report.problems]).toEqual([['passed a.py .', 'passed a.py data'], []])
  expect(report.findings).toMatchObject([{ message: expect.stringContaining('a missing file') }])
})

test('a schema marked $async is judged like any other', async () => {
  const report = await runSkill({
    'a.py': 'print(1)',
    'tests/scripts.yaml': '- { script: a.py, expected: { schema: { $async: true, type: array } } }',
  })
  expect(brief(report)).toEqual(['failed a.py'])
})

test('each subcommand is probed', async () => {
  const { findings } = await runSkill({
    'a.sh': 'case "$1" in show) echo "$2" ;; 查找) eval "echo $2" 2>/dev/null ;; esac\ntrue',
    'tests/scripts.yaml': '- { script: a.sh, args: [show, x] }\n- { script: a.sh, args: [查找, x] }',
  })
  expect(findings.map(({ rule }) => rule)).toEqual(['probe-canary'])
})

test('empty text expects an empty stream', async () => {
  const report = await runSkill({
    'a.sh': 'echo oops >&2',
    'tests/scripts.yaml': ['stdout', 'stderr']
      .map((name) => `- { name: ${name}, script: a.sh, expected: { ${name}: '' } }`)
      .join('\n'),
  })
  expect(brief(report)).toEqual(['failed stderr', 'passed stdout'])
})

test('a script that lacks a module does not pass for one that refuses its input', async () => {
  const report = await runSkill({
    'a.py': 'import no_such',
    'b.mjs': "import 'no-such'",
    'tests/scripts.yaml': `- { script: a.py, expected: { exit_code: nonzero } }
- { script: b.mjs, expected: { exit_code: 1 } }
- { name: meant, script: a.py, expected: { exit_code: 1, stderr: no_such } }`,
  })
  expect(brief(report)).toEqual(['not-measured a.py', 'not-measured b.mjs', 'passed meant'])
})

test('a script is not blamed for a case that gives a path from the skill’s root', async () => {
  const report = await runSkill({
    'a.sh': 'cat "$1"',
    'tests/in.txt': 'sea',
    'tests/scripts.yaml': '- { script: a.sh, args: [tests/in.txt], fixtures: [tests/in.txt] }',
  })
  expect([brief(report), report.findings]).toEqual([['failed a.sh tests/in.txt'], []])
})
