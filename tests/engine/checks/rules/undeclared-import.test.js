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
])
