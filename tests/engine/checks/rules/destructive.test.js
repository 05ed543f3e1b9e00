import { ruleTable } from '../../../support/rule-table.js'

ruleTable('destructive', [
  ['with a dry run', { 'a.sh': '[ "$2" = --dry-run ] || rm -rf "$1"' }],
  ['a path of the model’s choosing', { 'a.sh': '\nrm -rf "$1"' }, ['warning', 2, 'dry run']],
  ['its own output', { 'a.py': 'shutil.rmtree(out)' }, ['note', 1, 'dry run']],
  ['flags apart', { 'a.sh': 'rm -f -r "$1"' }, ['warning', 1, 'dry run']],
  ['a template is not temporary', { 'a.sh': 'rm -rf "$1/templates"' }, ['warning', 1, 'dry run']],
  ['one very long line', { 'a.js': `x = "${'find '.repeat(100_000)}"` }],
  ['a query that is only written out', { 'a.py': 'sql = f"DROP TABLE {name};"' }],
  ['a query that is run', { 'a.py': 'db.execute("DROP TABLE tides")' }, ['note', 1, 'dry run']],
  [
    'its own temporary folder',
    {
      'a.sh': 'WORK="${TMPDIR:-/tmp}/tides"\nrm -rf "$WORK"',
      'b.js': 'const charts = `/tmp/charts`\nrmSync(run.charts, { recursive: true })',
    },
  ],
  ['a cleanup', { 'a.py': 'def cleanup_charts(folder):\n    shutil.rmtree(folder)' }],
  ['temporary only by default', { 'a.sh': 'WORK="${1:-/tmp/tides}"\nrm -rf "$WORK"' }, ['note', 2, 'dry run']],
  [
    'after its own temporary folder',
    { 'a.sh': 'WORK=/tmp/tides\nrm -rf "$WORK"\nrm -rf "$1"' },
    ['warning', 3, 'dry run'],
  ],
])
