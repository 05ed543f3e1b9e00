export const SCRIPTS = {
  'script-run.whole': '整个测试过程',

  'stopped.output': '程序的输出超过 {limit, number} MB，已被终止。',
  'stopped.timeout': '程序在 {seconds} 秒内没有结束，已被终止。',
  'stopped.signal': '程序被 {signal} 信号终止。',
  'stopped.not-started': '程序无法启动：{cause}。',
}
