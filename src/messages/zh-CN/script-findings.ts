export const SCRIPT_FINDINGS = {
  'finding.default-encoding.writes':
    '这里写入的文本含有非 ASCII 字符，却没有指定编码。如果系统编码不是 UTF-8（多数 Windows 电脑都是如此），就会报错或出现乱码。',
  'finding.default-encoding.writes.remedy': '加上 `encoding="utf-8"`。',
  'finding.default-encoding.reads-own':
    '这里读取的 {path} 含有非 ASCII 字符，却没有指定编码。如果系统编码不是 UTF-8（多数 Windows 电脑都是如此），就会报错或出现乱码。',
  'finding.default-encoding.reads-own.remedy': '加上 `encoding="utf-8"`。',
  'finding.default-encoding.reads-markdown':
    '这里读取的 Markdown 通常含有非 ASCII 字符，却没有指定编码。如果系统编码不是 UTF-8（多数 Windows 电脑都是如此），就会报错或出现乱码。',
  'finding.default-encoding.reads-markdown.remedy': '加上 `encoding="utf-8"`。',
  'finding.default-encoding.reads':
    '这里读取文本时没有指定编码。如果系统编码不是 UTF-8（多数 Windows 电脑都是如此），就会报错或出现乱码。',
  'finding.default-encoding.reads.remedy': '加上 `encoding="utf-8"`。',
  'finding.undeclared-import.missing': '脚本导入了 `{name}`，但技能既没有附带它，也没有声明它。',
  'finding.undeclared-import.missing.remedy': '在 {manifest} 中声明 {package}，或在 SKILL.md 中说明如何安装。',
  'finding.undeclared-import.declared-above': '`{name}` 只在 {above} 中声明过，单独安装这个技能时不会有那个文件。',
  'finding.undeclared-import.declared-above.remedy': '在 {manifest} 中声明 {package}，或在 SKILL.md 中说明如何安装。',
  'finding.default-encoding.prints':
    '在多数 Windows 电脑上，打印 {symbol} 会让脚本崩溃，因为 Python 向智能体输出时所用的编码里没有这个字符。',
  'finding.default-encoding.prints.remedy': '先调用 `sys.stdout.reconfigure(encoding="utf-8")`，或只打印普通文字。',
  'finding.default-encoding.powershell':
    '这个脚本没有字节顺序标记（BOM），Windows PowerShell 5.1 会按系统编码读取，这段文字会变成乱码。',
  'finding.default-encoding.powershell.remedy': '另存为带 BOM 的 UTF-8。',
  'finding.destructive': '这一行会永久删除数据，而脚本既不能试运行，也不会要求确认。',
  'finding.destructive.remedy': '添加 `--dry-run`，用来列出将要删除的内容，并在正文中要求先运行它。',
  'finding.execute-bit': 'SKILL.md 第 {line} 行直接运行 {file}，但这个文件没有执行权限。',
  'finding.execute-bit.remedy':
    '{hasShebang, select, true {加上执行权限} other {添加 `#!` 行并加上执行权限}}，或在命令中写明解释器。',
  'finding.home-path': '{path} 是某个人的主目录，其他电脑上没有。',
  'finding.home-path.remedy': '改用 `~`、参数，或相对于技能文件夹的路径。',
  'finding.script-syntax.no-parser': '未检查语法：找不到 {parser}，或它没有响应。',
  'finding.script-syntax.no-parser.remedy': '把 {parser} 加入 PATH。',
  'finding.script-syntax.invalid': '{parser} 无法解析这个脚本：{cause}。',
  'finding.script-syntax.invalid.remedy': '改正这一行或它前面几行的语法。',
  'finding.script-syntax.other-interpreter': '改正语法，或让 SKILL.md 用 `#!` 行指定的解释器来运行这个脚本。',
  'finding.script-syntax.template': '改正语法。如果这个文件是模板，请把它移到 assets/ 或 templates/。',
  'finding.script-syntax.newer-python': '改正语法。如果脚本需要 Python {version} 或更高版本，请声明这一要求。',
  'finding.shebang-crlf': '`#!` 行以 CRLF 结尾，Linux 和 macOS 会把回车符当成解释器名称的一部分，因而找不到解释器。',
  'finding.shebang-crlf.remedy': '改用 LF 换行符保存。',
  'finding.shell-string': '这一行用变量拼接 shell 命令。如果模型传入的值里有 `;` 或 `$(…)`，就会被当作命令执行。',
  'finding.shell-string.remedy': '以列表形式传入程序和参数，不要经过 shell。',
}
