export const FINDINGS = {
  'finding.agent-field.one-agent': '只有 {agent} 会读取 {fields}。{elsewhere}',
  'finding.agent-field.one-agent.remedy': '如果技能只给 {agent} 用，则无需修改。',
  'finding.agent-field.ignored-elsewhere': '其他智能体会忽略这类字段，上传到 claude.ai 时则会被拒绝。',
  'finding.agent-field.not-standard':
    '`{key}` 不在 Agent Skills 规范中。智能体会忽略它，上传到 claude.ai 时则会被拒绝。',
  'finding.agent-field.not-standard.remedy': '把它移到 `metadata` 下，Skillwalk 在那里同样能读到。',
  'finding.agent-loading.ends-early':
    '即使这个 `---` 在一行的中间，{agent} 也会认为头部信息到此结束，所以{loss, select, cut {模型只能看到它前面的文字} all {模型看不到描述} other {后面的内容会被当作正文}}。',
  'finding.agent-loading.ends-early.remedy':
    '改用破折号（—）或逗号。如果要保留三个连字符，请给值加上双引号，并把其中一个写成 `\\x2d`。',
  'finding.agent-loading.linked-file': 'SKILL.md 是链接时，{agent} 会忽略这个技能。',
  'finding.agent-loading.linked-file.remedy': '改为链接整个文件夹，或直接使用文件本身。',
  'finding.agent-loading.cut': '{agent} 会把描述和 `when_to_use` 拼在一起，并在第 {limit} 个字符处截断。',
  'finding.agent-loading.cut.remedy': '缩短这两项，并把最关键的内容放在前面。',
  'finding.never-triggers.unreachable':
    '`disable-model-invocation` 为 true，`user-invocable` 又为 false，所以在 Claude Code 中无法加载这个技能。',
  'finding.never-triggers.unreachable.remedy': '删除这两项设置中的一项。',
  'finding.never-triggers.command-only': '{agent} 不会自行选用这个技能，只有用户输入 {command} 时才会加载。',
  'finding.never-triggers.paths': '在处理到与 `paths` 匹配的文件之前，Claude Code 会一直隐藏这个技能。',
  'finding.never-triggers.remove-setting': '如果不是有意这样做，请删除这项设置。',
}
