import { described, ruleTable, withBody } from '../../../support/rule-table.js'

const PORTS = { 'data/ports.txt': '青岛', 'data/plain.txt': 'Dover' }
const script = (code) => ({ ...PORTS, 'a.py': `from pathlib import Path\nHERE = Path(__file__).parent\n${code}\n` })

ruleTable('default-encoding', [
  ['named, or binary', script('open("data/ports.txt",\n  encoding="utf-8")\nopen("data/ports.txt", "rb")')],
  [
    'named by its place',
    script('Path("a.md").read_text("gbk")\nout.write_text("潮, 汐", CODE)\nopen("a.md", "r", -1, CODE)'),
  ],
  ['a mode that may be binary', script('open("a.md", mode)\nopen("a.md", mode=given)')],
  ['a call among its arguments', script('open(join(here, "a.md"), "r")'), ['warning', 3, '"r", encoding="utf-8")']],
  ['a file in ASCII', script('(HERE / "data" / "plain.txt").read_text()')],
  ['no text file', script('Image.open("data/ports.txt")\nNOTE = """open("data/ports.txt")"""')],
  ['JSON, which escapes', script('with open(out, "w") as f:\n    json.dump({"港": 1}, f)')],
  ['run in UTF-8 mode', withBody('Run `python3 -X utf8 a.py`.', script('open("data/ports.txt")'))],
  [
    'a bundled file',
    script('print(len(open("data/ports.txt").read()))'),
    ['warning', 3, 'open("data/ports.txt", encoding="utf-8").read()'],
  ],
  [
    'through a variable',
    script('PORTS = HERE / "data" / "ports.txt"\ntext = PORTS.read_text()'),
    ['warning', 4, 'fix: text = PORTS.read_text(encoding="utf-8")'],
  ],
  ['Markdown', script('(folder / "NOTES.md").read_text()'), ['warning', 3, 'Markdown']],
  ['written text', script('with open(out, "w") as f:\n    f.write("潮汐")'), ['warning', 3, 'writes']],
  [
    'JSON that does not escape',
    script('out.write_text(\n    json.dumps(tides, ensure_ascii=False),\n)'),
    ['warning', 3, 'no fix'],
  ],
  [
    'the user’s file, in a Chinese skill',
    { ...script('open(argv[1])\nopen(argv[2])'), 'SKILL.md': described('查询潮汐') },
    ['note', 3, 'no fix'],
  ],
  ['a printed symbol', script('print("✅ done")\nprint("❌")'), ['note', 3, 'reconfigure']],
  ['a printed symbol, prepared for', script('sys.stdout.reconfigure(encoding="utf-8")\nprint("✅")')],
  [
    'PowerShell',
    { 'a.ps1': '# 潮汐\nWrite-Output "潮汐"', 'b.ps1': '\ufeffWrite-Output "潮汐"' },
    ['warning', 2, 'BOM'],
  ],
  [
    'a very long value',
    script(`name = "${'a'.repeat(100_000)}"\nopen(name)\nopen("data/ports.txt")`),
    ['warning', 5, 'ports'],
  ],
  ['a script that cannot run on Windows', { 'a.py': 'import fcntl\nopen("a.md").read()\nprint("✓")' }],
])
