import { ruleTable } from '../../../support/rule-table.js'

ruleTable('undeclared-import', [
  [
    'standard, own or declared',
    {
      'a.py': 'import os\nimport b\nfrom PIL import Image\n',
      'b.py': '',
      'requirements.txt': 'Pillow',
      'c.js': "import fs from 'fs'",
    },
  ],
  ['optional', { 'a.py': 'try:\n    import numpy\nexcept ImportError:\n    pass\n' }],
  [
    'undeclared',
    { 'a.py': '\nimport yaml\n', 'b.js': "const x = require('left-pad')" },
    ['warning', 2, 'pyyaml'],
    ['warning', 1, 'package.json'],
  ],
  [
    'text that a script writes out',
    { 'a.py': `T = '''\nfrom flask import Flask\n'''`, 'b.js': "const t = `\nimport React from 'react'\n`" },
  ],
  ['after such text', { 'a.py': `T = """it's\nimport flask\n"""  # """\nimport flask` }, ['warning', 4, 'flask']],
  ['in a manifest of its own', { 'a.py': 'import numpy', 'manifest.yaml': 'pip: [numpy>=1.26]' }],
  ['installed by another script', { 'a.py': 'import numpy', 'setup.sh': 'pip install \\\n  numpy' }],
  ['brought by a declared package', { 'a.py': 'import numpy', 'requirements.txt': 'pandas' }],
  [
    'a module from elsewhere',
    { 'a.py': 'sys.path.insert(0, up)\nimport gauge\nimport requests' },
    ['warning', 3, 'requests'],
  ],
  [
    'declared by the repository',
    { 'a.py': 'import numpy', '../.git/HEAD': '', '../requirements.txt': 'numpy' },
    ['note', 1, '../requirements.txt'],
  ],
  ['a service of a declared SDK', { 'a.py': 'import gaugesdktides', 'requirements.txt': 'gauge-python-sdk' }],
])
