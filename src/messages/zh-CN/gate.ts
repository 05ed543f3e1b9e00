export const GATE = {
  'gate.not-ready': '尚不能发布',
  'gate.ready': '可以发布{waived, plural, =0 {} other {，有 # 项豁免}}',
  'gate.checked': '检查：{error, number} 个错误，{warning, number} 个警告。脚本测试：{scripts}。',
  'gate.flaky-scripts': '有 {count, number} 个脚本测试在文件未改动的情况下先不通过、后通过：{names}。',
  'gate.scripts-never-run': '从未运行',

  digesting: '正在读取历史：{done, number}/{total, number} 次尝试。每次更新后只需读取一次。',

  'change.case': '此后用例有改动。',
  'change.triggering': '此后描述或其他影响触发的字段有改动。',
  'change.instructions': '此后正文有改动。',
  'change.files': '此后脚本或其他文件有改动。',
  'change.neighbour': '此后某个相邻技能的描述有改动。',
  'change.rule': '此后路由规则有改动。',
  'change.mcp': '此后某个 MCP 服务器有改动。',

  'blocker.located': '{file}:{line}：{message}',
  'blocker.case-file.remedy': '请修正用例文件。无法读取的内容不会被测试。',
  'blocker.target-unreadable': 'skillwalk.yaml 中 {agent} 的一个测试配置无法使用。{message}',
  'blocker.target-unreadable.remedy': '请修正路径，或从 `targets` 中删除该测试配置。',
  'blocker.warnings': '检查发现 {count, number} 个警告，而发布检查最多允许 {limit} 个。',
  'blocker.warnings.remedy': '请修正这些警告，或在 skillwalk.yaml 中调低相应规则的级别。',
  'blocker.no-cases': '该技能还没有用例。',
  'blocker.no-cases.remedy': '请编写并运行一些用例。',
  'blocker.nothing-to-judge': '所有用例都没有可供采样评判的内容。',
  'blocker.nothing-to-judge.remedy': '请写明每个用例是否应触发，或给它添加预期。',
  'blocker.scripts-never-run': '脚本测试尚未在当前文件上运行过。',
  'blocker.scripts-never-run.remedy': '请在应用中运行，或执行 `skillwalk check --scripts`。',
  'blocker.scripts-running': '脚本测试正在运行。',
  'blocker.scripts-running.remedy': '测试通过后，这个阻塞项会自动消失。',
  'blocker.scripts-failed': '{count, number} 个脚本测试不通过：{names}。',
  'blocker.scripts-failed.remedy': '请修正脚本或测试。',
  'blocker.scripts-no-result': '脚本测试没有结果：{why}',
  'blocker.scripts-no-result.remedy': '请运行脚本测试，并等待其结束。',
  'blocker.scripts-state': '{state}。',
  'blocker.scripts-lack': '请先检查依赖。本机缺少 {names}。',

  'blocker.tester-failed': '{tester} 将 {target} 上的{prompt}判为不通过{hasNote, select, true {：“{note}”} other {。}}',
  'blocker.unreviewed': '{prompt}在 {target} 上不通过，且未经评审。',
  'blocker.loads':
    '{prompt}在 {target} 上的 {of} {isSampled, select, true {个样本中，有 {loads} 个} other {次尝试中，有 {loads} 次}}加载了技能。',
  'blocker.passes':
    '{prompt}在 {target} 上的 {of} {isSampled, select, true {个样本中，有 {passed} 个} other {次尝试中，有 {passed} 次}}通过。',
  'blocker.tally':
    '该用例在这个测试配置上的 {of} {isSampled, select, true {个样本中，有 {passed} 个} other {次尝试中，有 {passed} 次}}通过。',
  'blocker.disputed': '另一位测试人判为通过，但意见不一致时以不通过为准。',
  'blocker.flaky': '该用例不稳定：有时通过，有时不通过。',
  'blocker.unmentioned': '描述中没有提到{words}。',
  'blocker.works-on': '该用例在 {targets} 上能通过，可以对比各智能体告诉模型的内容。',

  'gap.pass.never-run':
    '{count, plural, =1 {{prompt}} other {# 个用例}}从未{isPlaced, select, true {在 {target} 上运行} other {采样}}过。',
  'gap.pass.never-run.remedy':
    '{need, select, declared {skillwalk.yaml 列出了这个测试配置。请用它走查或采样，或执行 `skillwalk run`。} agent {skillwalk.yaml 要求测试这个智能体。请执行 `skillwalk run --agent {agent}`。} other {该技能的发布检查只看采样。请执行 `skillwalk run`。}}',
  'gap.pass.stale': '{isPlaced, select, true {{target} 上} other {}}有 {count, number} 个结果已过期。',
  'gap.pass.stale.remedy': '{change}请重新运行{count, plural, =1 {该用例} other {这些用例}}。',
  'gap.pass.not-measured':
    '{count, plural, =1 {{prompt}} other {# 个用例}}{isPlaced, select, true {在 {target} 上} other {}}未测得。',
  'gap.pass.not-measured.remedy': '样本太少。请对{count, plural, =1 {该用例} other {这些用例}}重新采样。',
  'gap.pass.not-judged':
    '{count, plural, =1 {{prompt}} other {# 个用例}}{isPlaced, select, true {在 {target} 上} other {}}未评判。',
  'gap.pass.not-judged.remedy': '核对清单还没有人勾选。请在应用中打开这些尝试，逐项勾选。',
  'gap.pass.undecided':
    '{prompt}在 {target} 上的 {of} {isSampled, select, true {个样本中，有 {passed} 个} other {次尝试中，有 {passed} 次}}通过，还不足以得出结论。',
  'gap.pass.undecided.remedy': '要消除这个阻塞项，需要再通过 {passes, number} 次，或者修改技能。',
  'gap.pass.optional': '如果发布不需要这个测试配置，请在 skillwalk.yaml 的 `targets` 中列出需要的那些。',
  'gap.review.never-run':
    '{count, plural, =1 {{prompt}} other {# 个用例}}从未{isNarrowed, select, true {在 skillwalk.yaml 列出的测试配置上} other {}}评审过。',
  'gap.review.never-run.remedy': '请通过走查来评审。',
  'gap.review.stale': '{isPlaced, select, true {{target} 上} other {}}有 {count, number} 个结论已过期。',
  'gap.review.stale.remedy': '{change}请重测{count, plural, =1 {该用例} other {这些用例}}。',
  'gap.review.blocked': '{tester} 无法评判 {target} 上的{prompt}{hasNote, select, true {：“{note}”} other {。}}',
  'gap.review.blocked.remedy': '请排除原因，然后重测该用例。',

  'blocker.low-score':
    '{of, number} 个用例的平均分为 {score}，{isClose, select, true {四舍五入前} other {}}低于要求的 {limit}。',
  'blocker.low-score.remedy': '请针对评分低的地方改进技能后重测，或更正给错的评分。',
  'blocker.rate':
    '{isPlaced, select, true {{target} 上的} other {}}{name, select, triggerRate {触发率} other {误触发率}}{isKnown, select, true {为 {rate}，{isClose, select, true {四舍五入前} other {}}{name, select, triggerRate {低于要求的} other {高于允许的}} {limit}} other {还没有未过期的样本}}。',
  'blocker.rate.remedy':
    '{isKnown, select, true {请先检查描述。} other {skillwalk.yaml 对这个比率设了限制。请对{name, select, triggerRate {应触发} other {不应触发}}的用例采样。}}',

  'cleared.change':
    '{prompt}曾在 {target} 上不通过。{change}{state, select, pass {该用例现在已通过。} fail {该用例现在仍不通过。} other {该用例目前还没有通过。}}',
  'cleared.passes': '{prompt}曾在 {target} 上 {failed, number} 次不通过，{of} 次中有 {passed} 次通过。',
  'cleared.tester': '{prompt}曾在 {target} 上不通过，后来 {testers} 将这 {count, number} 次尝试判为通过。',
  'cleared.scope': '{prompt}曾在 {target} 上 {count, number} 次不通过，但该测试配置不计入发布检查。',
  'cleared.removal': '{prompt}曾在 {target} 上 {count, number} 次不通过，但它不在用例文件中。',

  'line.open': '该用例没有可自动评判的内容。',
  'line.waived': '已豁免：{message}理由：{reason}',
  'line.out-of-scope': '不计入发布检查：{cell}',
  'line.not-needed': '发布不需要此处的结论：{cell}',
  'line.unlisted': '这条提示词与用例文件中的任何用例都不对应。',

  'deletion.loss': '{prompt}在 {target} 上的 {failed, number} 次尝试',
  'deletion.run': '{tester} 于 {deletedOn} 删除了 {date} 的{kind, select, sampling {采样} other {走查}}。',
  'deletion.failures': '其中有不通过的结果：{losses}。',
  'deletion.reason': '理由：{reason}',
}
