export const COLUMNS = {
  'column.default-model': '默认模型',
  'column.passed': '通过的用例',
  'column.legend': '✓ 通过   ~ 通过但不稳定   ✕ 不通过   ? 未测得   · 未评判',
  'column.figures-elsewhere': '加上 `--json` 或运行 `skillwalk export` 可查看全部指标。',
  'models.add': '添加要比较的模型',
  'models.remove': '移除第 {number} 行',
  'models.bad-name': '“{text}”不能包含空格，也不能以短横线开头。请把每个模型各写一行。',
  'case-filter.names': '只运行这些用例',
  'case-filter.names.hint': '默认运行全部。如需筛选，请每行写一个用例的 id 或提示词片段。',
  'case-filter.tags': '带有标签',
  'case-filter.count':
    '将发送 {of, number} 个用例中的 {count, number} 个{golden, plural, =0 {} other {，其中包括每次都会运行的 # 个黄金用例}}。',
  'cheapest.badge': '费用最低',
  'cheapest.cheapest':
    '在通过本次全部用例的 {count, number} 个测试配置中，{name} 费用最低{isPart, select, true {（依据 {cases, number} 个用例中的 {compared, number} 个）} other {}}。',
  'cheapest.only': '{name} 是唯一{isOpen, select, true {已知} other {}}通过本次全部用例的测试配置。',
  'cheapest.none': '{isOpen, select, true {目前还} other {}}没有测试配置通过本次全部用例。',
  'cheapest.unknown': '有 {count, number} 个测试配置通过了本次全部用例，但无法得知哪个费用最低。',
  'cheapest.not-compared': '无法得知哪个测试配置费用最低。',
  'cheapest.different-cases': '它们运行的用例不同。',
  'cheapest.no-cost': '{names} 没有报告可比较的费用。有些智能体不报告费用，或不知道该模型的价格。',
  'cheapest.ended-at-load':
    '每次尝试都在技能加载时停止，那时还没有费用数据。要比较会报告费用的智能体，请用完整轮次（`--whole-turns`）采样。',
  'cheapest.cost': '据智能体报告，参与比较的 {compared, number} 个用例各通过一次共需 {cost}。',
  'cheapest.among-priced': '其余配置中 {name} 费用最低：参与比较的 {compared, number} 个用例各通过一次共需 {cost}。',
  'cheapest.next': '其次是 {name}，需 {cost}。',
  'cheapest.close': '与它相差不到 5% 的有：{names}。',
  'cheapest.left-out':
    '有 {count, number} 个用例没有完整的费用数据，例如尝试在技能加载时就停止了。使用完整轮次（`--whole-turns`）就不会提前停止。',
  'cheapest.undecided': '{names} 还有用例没有结论。',
} as const
