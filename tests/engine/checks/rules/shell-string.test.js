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
])
