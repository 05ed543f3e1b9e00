export const STOPPING = {
  'stopping.mark': '{count, number} 个无需运行',
  'stopping.sample': '样本 {number}：无需运行',
  'stopping.samples': '样本 {first} 至 {last}：无需运行',
  'stopping.why': '无论再采样的结果如何，结论都不会改变。',
  'stopping.saved': '提前停止省下了 {of, number} 次尝试中的 {count, number} 次（{percent}），它们不会改变任何结论。',
  'stopping.flag': '如需全部运行，请使用 --all-samples。',
  'stopping.help': '即使用例的结论已不会改变，也运行全部样本',
  'stopping.all-samples': '全部样本。',
  'stopping.all-samples.about':
    '运行每一个样本。否则，用例的结论一旦不会再改变就停止：三次中已通过两次，就不再运行第三次。',
  'stopping.rate': '{percent}（{count}/{of}；已按提前停止校正）',
  'stopping.rates-about': '用例需要追加样本时，百分比不计入最后一个，以免产生偏差。',
}
