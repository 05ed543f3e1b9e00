import { ruleTable } from '../../../support/rule-table.js'

ruleTable('shell-string', [
  [
    'lists and fixed strings',
    {
      'a.py': 'subprocess.run(["ls", x])\nos.system("clear")\n# os.system(x)',
      'b.js': 'pattern.exec(`${x}`)',
      'c.sh': 'eval "$(tool init)"',
    },
  ],
  [
    'built from values',
    { 'a.py': 'subprocess.run(\n  f"ls {x}", shell=True)', 'b.js': 'execSync("ls " + x)', 'c.sh': 'eval "ls $1"' },
    ['warning', 1, 'a list'],
    ['warning', 1, 'a list'],
    ['warning', 1, 'a list'],
  ],
  [
    'quotes in a fixed string',
    { 'a.py': `os.system("echo 'hi'")\nsubprocess.run('echo "hi"', shell=True)\nprint("os.system(x)")` },
  ],
  ['printed at once', { 'a.py': 'print(subprocess.getoutput("ls " + x))' }, ['warning', 1, 'a list']],
  ['in a docstring', { 'a.py': '"""Finds\n- os.system(x) and the like\n"""' }],
  ['the user’s own command', { 'a.py': 'subprocess.run(command, shell=True)', 'b.sh': 'bash -c "$COMMAND" > log' }],
  ['its own values', { 'a.js': "const file = join(tmpdir(), 'a')\nexecSync(`open ${file}`)" }],
  ['an argument', { 'a.js': 'const file = process.argv[2]\nexecSync(`open ${file}`)' }, ['warning', 2, 'a list']],
  ['built just before', { 'a.py': 'line = f"ls {x}"\nsubprocess.run(line, shell=True)' }, ['warning', 2, 'a list']],
  ['built by a caller', { 'a.py': 'def sh(line):\n    os.system(line)\nsh(f"ls {x}")' }, ['warning', 2, 'a list']],
  ['a variable by its name', { 'a.sh': 'eval "$list=()"\neval "height=\\$tide_${port}"' }],
  ['an argument that is assigned', { 'a.sh': 'eval "height=$1"' }, ['warning', 1, 'a list']],
])
