// Counts, the order of skills, files that must be left alone, and checkers.
export const STRICT_EXPECTATIONS = {
  'expectation.skill_order.name': '技能按顺序加载',
  'expectation.skill_order.example': 'plan > review',
  'expectation.skill_order.label': '加载 {steps}',
  'expectation.tool_count.name': '调用次数',
  'expectation.tool_count.example': 'tool: 查询.py\nat_most: 1',
  'expectation.tool_count.label':
    '调用 {subject} {bound, select, exactly {恰好} least {至少} most {至多} other {{least, number} 到}} {count, number} 次',
  'expectation.reply_count.name': '回复中的数量',
  'expectation.reply_count.example': 'of: questions\nexactly: 5',
  'expectation.reply_count.label':
    '回复中有{bound, select, exactly {恰好} least {至少} most {至多} other { {least, number} 到}} {count, number} {key, select, of {个问题} text {处“{subject}”} other {处匹配 {subject}}}',
  'expectation.file_not_exists.name': '文件不存在',
  'expectation.file_not_exists.example': '**/*.tmp',
  'expectation.file_not_exists.label': '不留下 {value}',
  'expectation.file_unchanged.name': '文件未改动',
  'expectation.file_unchanged.example': 'package.json',
  'expectation.file_unchanged.label': '不改动 {value}',
  'expectation.checker_passes.name': '校验脚本通过',
  'expectation.checker_passes.example': 'tests/check.py\nfiles: tests/expected.csv',
  'expectation.checker_passes.label': '校验脚本 {command} 通过',

  'fault.too-few-skills': '需要两个或更多技能，且不能重复',
  'fault.nothing-to-count': '需要 `text: …`、`pattern: …` 和 `of: questions` 中的一个',
  'fault.no-tool-to-count': '需要一个 `tool: …`，写明工具、脚本或命令',
  'fault.bad-bounds':
    '需要在 `exactly` 下写一个整数，或用 `at_least`、`at_most` 给出一个范围，范围不能为空，也不能包含所有数',
  'fault.not-one-checker': '需要一个脚本的路径（如 `tests/check.py`），可以带参数，还可以加 `files` 和 `timeout`',

  'detail.load-order': '智能体加载了 {steps}。',
  'detail.loaded-together': '其中两个技能由同一条命令读取，分不出先后。',
  'detail.matches-counted': '回复中有 {count, number} 处匹配。',
  'detail.questions-counted': '回复中有 {count, number} 个问题。',
  'detail.calls-counted': '智能体调用了 {count, number} 次。',
  'detail.calls-unsure': '智能体调用了 {count, number} 次，但无法确定每次调用都已启动。',
  'detail.shielded':
    '`{call}` 被拦截了，否则它可能会改动文件。{isCommand, select, true {要在采样中允许它，请使用 `--allow-commands`。} other {}}',

  'untouched.absent': '工作区里没有 {path}。',
  'untouched.never-there': '智能体启动时，工作区里没有 {path}。请把该文件加入用例，或改用 `file_not_exists`。',
  'untouched.changed': '{path} 被改动了。',
  'untouched.added': '新增了 {path}。',
  'untouched.removed': '{path} 被删除了。',
  'untouched.unread': '无法读取 {path}，或已超出每条预期最多读取 {limit, number} MB 的上限。',
  'untouched.same': '{count, number} 个文件与智能体启动时一致。',

  'checker.unusable': '校验脚本无法使用。{fault}',
  'checker.elsewhere': '{path} 不在测试文件夹里。请把它移到 `tests/`，这样才能不让智能体看到。',
  'checker.no-script': '{path} 是空文件或文件夹。请写明要运行的脚本。',
  'checker.in-fixture': '{path} 属于校验脚本，不能让智能体看到。请把它和用例的输入文件分开存放。',
  'checker.not-found': '校验脚本或它的某个文件无法使用。原因见“用例”页面或 `skillwalk check`。',
  'checker.changed': '本次运行开始后，{path} 被改动或删除了。请开始新的运行。',
  'checker.passed': '校验脚本通过{isConfined, select, true {} other {（未使用沙箱）}}。',
  'checker.failed': '校验脚本判定不通过。',
  'checker.crashed': '校验脚本自身出错，退出码为 {exitCode}。要判定用例不通过，它应以退出码 1 退出，或让断言失败。',
  'omitted.checker': '校验脚本',
  'omitted.checker.why': '校验脚本用来评判智能体的结果，所以智能体永远看不到它。',
}
