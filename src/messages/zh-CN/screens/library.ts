export const LIBRARY_SCREEN = {
  'library-screen.home': '首页',
  'library-screen.checking': '已检查 {done, number}/{count, number} 个技能',
  'library-screen.checked': '{count, number} 个技能，{broken, number} 个有错误',
  'library-screen.only-faults': '只看有错误或警告的',
  'library-screen.filter-hint': '按名称、路径或描述筛选',
  'library-screen.no-match': '没有匹配的技能。',
  'library-screen.empty': '{folder} 中现在没有技能。',
}
