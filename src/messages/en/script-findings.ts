export const SCRIPT_FINDINGS = {
  'finding.default-encoding.writes':
    'This call sets no encoding, and writes text that is not all ASCII. That fails or garbles the text where the system’s encoding is not UTF-8, as on most Windows machines.',
  'finding.default-encoding.writes.remedy': 'Add `encoding="utf-8"`.',
  'finding.default-encoding.reads-own':
    'This call sets no encoding, and reads {path}, which is not all ASCII. That fails or garbles the text where the system’s encoding is not UTF-8, as on most Windows machines.',
  'finding.default-encoding.reads-own.remedy': 'Add `encoding="utf-8"`.',
  'finding.default-encoding.reads-markdown':
    'This call sets no encoding, and reads Markdown, which is rarely all ASCII. That fails or garbles the text where the system’s encoding is not UTF-8, as on most Windows machines.',
  'finding.default-encoding.reads-markdown.remedy': 'Add `encoding="utf-8"`.',
  'finding.default-encoding.reads':
    'This call reads text and sets no encoding. That fails or garbles the text where the system’s encoding is not UTF-8, as on most Windows machines.',
  'finding.default-encoding.reads.remedy': 'Add `encoding="utf-8"`.',
  'finding.undeclared-import.missing': '`{name}` is imported, but the skill neither includes nor declares it.',
  'finding.undeclared-import.missing.remedy': 'Declare {package} in {manifest}, or say in SKILL.md how to install it.',
  'finding.undeclared-import.declared-above':
    '`{name}` is declared only in {above}, which will be missing when the skill is installed alone.',
  'finding.undeclared-import.declared-above.remedy':
    'Declare {package} in {manifest}, or say in SKILL.md how to install it.',
  'finding.default-encoding.prints':
    'Printing {symbol} crashes the script on most Windows machines. There, Python’s output to an agent uses an encoding that lacks this character.',
  'finding.default-encoding.prints.remedy':
    'Call `sys.stdout.reconfigure(encoding="utf-8")` first, or print plain text.',
  'finding.default-encoding.powershell':
    'This script has no byte-order mark (BOM), so Windows PowerShell 5.1 reads it in the system’s encoding and garbles this text.',
  'finding.default-encoding.powershell.remedy': 'Save it as UTF-8 with a BOM.',
  'finding.destructive': 'This line deletes data permanently, and the script has no dry run or confirmation.',
  'finding.destructive.remedy':
    'Add a `--dry-run` that prints what would be deleted, and have the instructions use it first.',
  'finding.execute-bit': 'Line {line} of SKILL.md runs {file} directly, but the file has no execute bit.',
  'finding.execute-bit.remedy':
    '{hasShebang, select, true {Set the execute bit} other {Add a `#!` line and set the execute bit}}, or name the interpreter in the command.',
  'finding.home-path': '{path} is one person’s home folder, which no other machine has.',
  'finding.home-path.remedy': 'Use `~`, an argument, or a path relative to the skill’s folder.',
  'finding.script-syntax.no-parser': 'Syntax was not checked: {parser} was not found, or gave no answer.',
  'finding.script-syntax.no-parser.remedy': 'Put {parser} on your PATH.',
  'finding.script-syntax.invalid': '{parser} cannot parse this script: {cause}.',
  'finding.script-syntax.invalid.remedy': 'Correct the syntax on or just before that line.',
  'finding.script-syntax.other-interpreter':
    'Correct the syntax, or have SKILL.md run the script with the interpreter in its `#!` line.',
  'finding.script-syntax.template': 'Correct the syntax. If the file is a template, move it to assets/ or templates/.',
  'finding.script-syntax.newer-python':
    'Correct the syntax. If the script needs Python {version} or later, declare that.',
  'finding.shebang-crlf':
    'The `#!` line ends in CRLF, so Linux and macOS look for an interpreter whose name ends in a carriage return.',
  'finding.shebang-crlf.remedy': 'Save it with LF line endings.',
  'finding.shell-string':
    'This line builds a shell command from a variable. If the model passes a value with `;` or `$(…)` in it, that would run as a command.',
  'finding.shell-string.remedy': 'Pass the program and its arguments as a list, with no shell.',
}
