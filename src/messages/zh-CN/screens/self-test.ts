export const SELF_TEST_SCREEN = {
  'self-test-screen.title': '{name} 自检',
  'self-test-screen.saved': '已保存 {path}，其中不含密钥和姓名。',
  'self-test-screen.steps': '步骤',
  'self-test-screen.report': '保存报告…',
  'self-test-screen.send-again': '再发送一次',
  'self-test-screen.send': '发送两条提示词',

  'self-test-screen.running': '进行中',
  'self-test-screen.button': '自检',
  'self-test-screen.try': '用两条提示词试一下',
  'self-test-screen.decline': '不用了',
}
