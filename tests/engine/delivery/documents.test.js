import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { OVERALL } from '../../../src/domain/model/rubric'
import { testDeliverables } from '../../../src/engine/delivery'
import { previewDocument } from '../../../src/engine/documents'
import { hashOf } from '../../../src/engine/files/hash'
import { judgingPrompt } from '../../../src/engine/gallery/model-judge'
import { words } from '../../../src/messages/say'
import { openEngine, until } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { pdf } from '../../support/media.js'
import { docx, paragraph, pptx, shape, xlsx } from '../../support/office.js'
import { AGENT_IDS, writeFiles } from '../../support/sandbox.js'
import { LOAD } from '../agents/fixtures.js'

const SIGNS = { pass: 'P', fail: 'F', 'not-measured': '-' }

/** The sign and the detail of one expectation on one file. `input` names an input file with the same content. */
async function tested(name, content, kind, value, input) {
  const workspace = realpathSync(mkdtempSync(join(tmpdir(), 'documents-')))
  onTestFinished(() => rmSync(workspace, { recursive: true }))
  writeFiles(workspace, { [name]: content })
  const seeded = new Map(input && [[input, hashOf(Buffer.from(content))]])
  const staged = { workspace, folder: join(workspace, '.claude/skills/tides'), seeded, fixtures: [...seeded.keys()] }
  const trying = { staged, expectations: [{ kind, value }], signal: new AbortController().signal }
  const [found] = await Array.fromAsync(testDeliverables(trying, () => {}))
  return `${SIGNS[found.result]} ${words(found.detail)}`
}

const cell = (text) => `<w:tc>${paragraph(text)}</w:tc>`
const REPORT = docx(
  paragraph('High wa', 'ter at 鸥', '湾') +
    paragraph('东港') +
    `<w:tbl><w:tr>${cell('Height')}${cell('3.2 m')}</w:tr></w:tbl>` +
    '<w:p><w:del><w:r><w:t>Withdrawn</w:t></w:r></w:del></w:p>',
  { header: '内部资料', footer: 'Checked by Mei' },
)
const FEES = xlsx(
  '<c t="s"><v>0</v></c><c s="1"><v>1234.5</v></c><c s="2"><v>46053</v></c><c t="str"><f>IF(B1,"Profit","Loss")</f><v>Profit</v></c>',
)
const showing = (drawing) => pdf().replace('(Low water) Tj', drawing.padEnd(14))
const CHINESE = showing('<6f6e6c50> Tj').replace(
  '/Type1/BaseFont/Helvetica',
  '/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 0>>/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6>>>>]',
)

test.each([
  [
    'a.docx',
    REPORT,
    { P: ['high water at 鸥湾', 'Height 3.2 m', '内部资料', 'Checked by Mei'], F: ['湾东', 'Withdrawn', 'w:body'] },
  ],
  ['picture.docx', docx('<w:p><w:r><w:drawing/></w:r></w:p>'), { '-': ['Tide'] }],
  [
    'a.xlsx',
    FEES,
    {
      P: ['费用', 'Gull Cove 1,234.50', '1234.5', '2026年1月31日', '2026-01-31', 'Profit', '=IF(B1'],
      F: ['Loss', 'Unused', '46053'],
    },
  ],
  [
    'sum.xlsx',
    xlsx('<c><v>7</v></c><c><f>SUM(A1,5)</f><v/></c>'),
    { P: ['7', '=SUM(A1,5)'], '-': ['12', '5'], F: ['Total', '=MAX('] },
  ],
  ['words.xlsx', xlsx('<c><f>"To"&amp;"tal"</f></c>'), { '-': ['Total'] }],
  ['zero.xlsx', xlsx('<c><f>1+2</f><v>0</v></c>', '<calcPr fullCalcOnLoad="1"/>'), { '-': ['0', '3'] }],
  [
    'a.pptx',
    pptx(shape('title', '本周潮汐'), 'Greet them'),
    { P: ['本周潮汐', 'Greet them'], F: ['Removed', 'Click to add'] },
  ],
  ['picture.pptx', pptx('<p:pic/>'), { '-': ['Tide'] }],
  ['a.pdf', pdf(), { P: ['low water'], F: ['High water', 'Helvetica'] }],
  ['chinese.pdf', CHINESE, { P: ['潮汐'], F: ['鸥湾'] }],
  ['scan.pdf', showing(''), { '-': ['Low water'] }],
])('file_contains reads %s', async (name, content, wanted) => {
  expect(await tested(name, content, 'file_exists', name)).toMatch(/^P/)
  for (const [sign, texts] of Object.entries(wanted))
    for (const text of texts)
      expect(await tested(name, content, 'file_contains', `${name}: ${text}`), text).toMatch(new RegExp(`^${sign}`))
})

const bomb = docx(' '.repeat(31 * 2 ** 20))
const compound = (name) => Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(name, 'utf16le')])
const LOCK = `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(${'o'.repeat(32)})/U(${'u'.repeat(32)})>>/ID[(a)(a)]`

test.each([
  ['text.docx', '# High water', /^F .*does not open.*something else/],
  ['cut.docx', REPORT.subarray(0, 600), /^F .*cut short/],
  ['ampersand.docx', docx(paragraph('High water & wind')), /^F .*word\/document.xml is not valid XML/],
  ['workbook.docx', FEES, /^F .*another Office program/],
  ['old.docx', compound('WordDocument'), /^F .*97–2003/],
  ['string.xlsx', xlsx('<c r="A1" t="s"><v>9</v></c>'), /^F .*Cell A1/],
  ['text.pdf', 'High water', /^F .*something else/],
  ['cut.pdf', pdf().slice(0, 40), /^F .*PDF is damaged/],
  ['locked.xlsx', compound('EncryptedPackage'), /^- .*password/],
  ['locked.pdf', pdf().replace('/Root 1 0 R', `/Root 1 0 R${LOCK}`), /^- .*password/],
  ['bomb.docx', bomb, /^- .*unpacks to more than 100 MB/],
])('no expectation passes on %s, and each says why', async (name, content, detail) => {
  const values = { file_exists: name, file_empty: name, file_contains: `${name}: High`, file_schema: `${name}: {}` }
  for (const [kind, value] of Object.entries(values))
    expect(await tested(name, content, kind, value), kind).toMatch(detail)
})

test('a document with nothing in it is empty', async () => {
  expect(await tested('a.docx', docx('<w:p/>'), 'file_exists', 'a.docx')).toMatch(/^F .*empty/)
  expect(await tested('a.docx', docx('<w:p/>'), 'file_empty', 'a.docx')).toMatch(/^P/)
  expect(await tested('a.dotx', docx('<w:p/>'), 'file_exists', 'a.dotx')).toMatch(/^P/)
})

test('an input file that never opened does not fail the agent that moved it', async () => {
  const moved = (content, input, kind = 'file_exists', value = 'b.docx') =>
    tested('b.docx', content, kind, value, input)
  expect(await moved('Invoice', 'a.docx')).toMatch(/^P/)
  expect(await moved('Invoice', 'a.docx', 'file_contains', 'b.docx: Invoice')).toMatch(/^P/)
  expect(await moved(REPORT.subarray(0, 600), 'a.docx')).toMatch(/^- .*cut short/)
  expect(await moved('Invoice', 'a.md')).toMatch(/^F .*something else/)
})

test('a long document is searched to its end, and previewed in part', async () => {
  const long = docx(paragraph('tide '.repeat(2000)).repeat(30) + paragraph('The end'))
  expect(await tested('a.docx', long, 'file_contains', 'a.docx: The end')).toMatch(/^P/)
  const preview = await previewDocument('word', long)
  expect([preview.isCut, preview.parts[0].content.length]).toEqual([true, 19])
})

const SECRET = ['ghp_', 'Zq8rT2vLm4Xc9Bn1Kd7Fh3Js6Wp0Ya5Ue2Gi']
const MADE = {
  'a.docx': docx(
    paragraph('High ', 'water') + paragraph('&lt;script&gt;alert(1)&lt;/script&gt;') + paragraph(...SECRET),
  ),
  'a.xlsx': FEES,
  'a.pptx': pptx(shape('title', 'Tides'), 'Greet them'),
  'b.docx': Buffer.from('No'),
  'notes.md': Buffer.from('Notes'),
}
const RESULTS = [
  { kind: 'file_exists', result: 'fail' },
  { kind: 'file_contains', result: 'pass' },
]
const resultsOf = ({ evidence }) => evidence.filter(({ type }) => type === 'tested')

function withDocuments(agent) {
  const script = Object.entries(MADE).map(
    ([name, bytes]) => `require('fs').writeFileSync('${name}', '${bytes.toString('hex')}', 'hex')`,
  )
  return openEngine({
    agents: [agent],
    cases: [
      {
        prompt: 'Report.',
        should_trigger: true,
        expected: { file_contains: { 'a.docx': 'High water' }, file_exists: 'b.docx' },
      },
    ],
    files: { 'scripts/make.js': script.join('\n') },
    scripts: [{ prompt: 'Report', steps: [LOAD, { bash: 'node {skill}/scripts/make.js' }, { say: 'Made.' }] }],
  })
}

test.each(isFull ? AGENT_IDS : ['claude'])(
  '%s makes documents, and a record shows them as inert text with no secret',
  async (agent) => {
    const app = await withDocuments(agent)
    const { id, samples } = await app.sample(agent, { wholeTurns: true })
    expect(resultsOf(app.api.readAttempt(samples[0].id))).toMatchObject(RESULTS)
    const record = await app.api.exportRecord({ runIds: [id] }, 'html', true, 'en')
    for (const part of [
      'High <strong>water</strong>',
      '&lt;script&gt;alert(1)',
      '1,234.50',
      'Speaker notes',
      '<p class="notice">The file does not open',
    ])
      expect(record).toContain(part)
    for (const part of ['<script', SECRET[1]]) expect(record).not.toContain(part)
    expect(judgingPrompt(app.engine.db, samples[0].id, OVERALL)).toContain('Notes')
  },
)

if (isFull) {
  test.each(AGENT_IDS)('%s makes documents in a walkthrough', async (agent) => {
    const app = await withDocuments(agent)
    await app.walk(agent)
    // Gemini CLI asks twice, and its first question stays in the recording.
    for (const question of agent === 'gemini' ? ['Allow once', 'Allow execution'] : []) {
      await app.shows(question)
      app.type('\r')
    }
    await (agent === 'gemini' ? until : app.allowUntil)(() => resultsOf(app.attempt()).length === RESULTS.length)
    expect(resultsOf(app.attempt())).toMatchObject(RESULTS)
  })
}
