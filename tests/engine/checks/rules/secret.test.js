import { ruleTable } from '../../../support/rule-table.js'

const UUID = '3b1f6c52-8d47-4e0a-9c35-71a2e4d9b806'
const KEY = `ghp_${'a1B2c3'.repeat(6)}`
const reference = (request, response) =>
  `## Request parameters\n| Name | Example |\n${request}\n## Response parameters\n${response}`

ruleTable('secret', [
  [
    'placeholders',
    { 'a.md': `sk-${'x'.repeat(40)} api_key = "your-api-key-goes-here-1234" AKIAIOSFODNN7${'EXAMPLE'}` },
  ],
  ['a token, masked', { 'run.sh': `\nT=ghp_${'a1B2c3'.repeat(6)} # ours` }, ['error', 2, 'T=ghp_•••••••• # ours']],
  ['in a .env that nothing keeps from a release', { '.env': `T=ghp_${'a1B2c3'.repeat(6)}` }, ['error', 1, 'released']],
  ['in a .env that git ignores', { '.env': `T=ghp_${'a1B2c3'.repeat(6)}`, '.gitignore': '.env' }],
  ['the UUID of a row', { 'a.json': '{"shelf_slot_key": "3b1f6c52-8d47-4e0a-9c35-71a2e4d9b806"}' }],
  [
    'a token that the rule set knows',
    { 'a.py': `K = "lin_api_${'a1B2c3'.repeat(6)}"` },
    ['error', 1, 'K = "lin_••••••••"'],
  ],
  ['by its name alone', { 'a.py': `API_KEY = "${'9f8e7d'.repeat(5)}"` }, ['warning', 1, 'API_KEY = "9f8e••••••••"']],
  [
    'a private key in JSON, masked',
    {
      'account.json': JSON.stringify({
        key: `-----BEGIN PRIVATE KEY-----\n${`${'a1B2'.repeat(16)}\n`.repeat(2)}-----END`,
      }),
    },
    ['error', 1, 'BEGIN PRIV••••••••-----END'],
  ],
  ['two UUIDs that name a row', { 'a.json': `{"shelf_slot_key": "${UUID}:${UUID}", "slot_key": "slot_${UUID}"}` }],
  ['a UUID that is a key', { 'a.py': `API_KEY = "${UUID}"` }, ['warning', 1, '3b1f••••••••']],
  ['a key under a vendor’s name', { 'a.py': `GAUGE_KEY = "${'a1B2c3'.repeat(5)}"` }, ['warning', 1, 'a1B2••••••••']],
  ['the token of a document', { 'a.py': `FOLDER_TOKEN = "${'a1B2c3'.repeat(5)}"` }],
  [
    'the key’s name in a signed address',
    { 'a.md': `https://a.test/x?OSSAccessKeyId=LTAI${'a1B2c3'.repeat(3)}&Expires=1` },
  ],
  ['a sample response', { 'api/a.md': `## 返回参数\n"Token": "${'a1B2c3'.repeat(5)}"` }, ['note', 2, 'a1B2••••••••']],
  ['the alphabet in order', { 'a.md': `ghp_${'A1B2C3D4E5F6'.repeat(3)}` }],
  ['the sample fields of an API’s reference', { 'api/a.md': reference(`| key | ${KEY} |`, `"ApiKey": "${KEY}"`) }],
  ['a command in such a page', { 'api/a.md': reference(`export KEY=${KEY}`, '') }, ['warning', 3, 'ghp_••••••••']],
  [
    'another section of such a page',
    { 'api/a.md': reference('', `## Our account\n${KEY}`) },
    ['error', 6, 'ghp_••••••••'],
  ],
])
