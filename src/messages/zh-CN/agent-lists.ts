export const AGENT_LISTS = {
  'agents.missing': '未安装：{names}',
  'agents.missing.about': '可以在终端中安装；如果已经装好，请设置它的路径。',
  'agents.on-demand': '首次使用时下载',
  'agents.show-missing': '未安装的智能体…',
  'agents.untested': '其中 {count} 个智能体还没有做过自检。每次自检会发送两条提示词。',
  'agents.untested.cli':
    '{names} 还没有在本机做过自检。运行 `skillwalk doctor --try {agent}`（其他智能体同理），用两条提示词确认 Skillwalk 能否用它们测试技能。',

  'cli.doctor.missing': '未安装',
  'cli.doctor.none': '本机还没有可运行的智能体。请安装下面任意一个并登录：',

  'installer.waiting': '正在下载 {names}…',
  'installer.waiting.remedy': '只需下载一次，可能要几分钟。',
  'installer.cancel': '取消下载',
  'installer.cancelled': '{name} 的下载已取消。',
  'installer.cancelled.remedy': '重新开始即可再次下载，也可以改用其他智能体。',
  'installer.gone': '启动 Skillwalk 的程序没有响应，{name} 未能下载：{cause}。',
  'installer.gone.remedy': '请关闭 Skillwalk，然后重新启动。',
}
