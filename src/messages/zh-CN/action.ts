export const ACTION = {
  'help.save-reviews': '把评审和签核保存到技能文件夹中，供 CI 使用',
  'help.sign-off.save': '同时把评审和这次签核保存到技能文件夹中，供 CI 使用',
  'help.gate.signed-off': '同时要求这个版本已签核',

  'review-file.group': '供 CI 使用的评审',
  'review-file.save': '保存给 CI',
  'review-file.state.none': 'CI 还没有这些评审。',
  'review-file.state.none.remedy': '请把它们保存为技能文件夹中的 `skillwalk.reviews`，再提交这个文件。',
  'review-file.state.behind': 'CI 还没有你的最新结果。',
  'review-file.state.behind.remedy': '请把它们保存到 `skillwalk.reviews`，再提交这个文件。',
  'review-file.state.saved': '这些结果已保存，可供 CI 使用。',
  'review-file.state.saved.remedy': '请把 `skillwalk.reviews` 和技能一起提交。',
  'review-file.cli.saved':
    '已保存 {name} 的 {attempts} 次尝试，含 {reviews} 条评审{signedOff, select, true {和签核} other {}}。请提交 {file}。',
  'review-file.cli.same': '{file} 已包含 {name} 的全部结果。',
  'review-file.cli.nothing': '{name} 的这个版本还没有结果，因此没有保存任何内容。',
  'review-file.cli.behind':
    'skillwalk.reviews 缺少你的最新结果，CI 的结论可能不同。请运行 `skillwalk save-reviews "{path}"`。',
  'review-file.damaged': 'skillwalk.reviews 的第 {line} 行已损坏或被改动过，因此这个文件中的内容都不计入。',
  'review-file.damaged.remedy': '请从 git 恢复这个文件；或者删除它，再请每位测试人重新运行 `skillwalk save-reviews`。',
  'review-file.lines-lost': 'skillwalk.reviews 缺少了一些行，因此这个文件中的内容都不计入。',
  'review-file.lines-lost.remedy':
    '请从 git 恢复这个文件；或者删除它，再请每位测试人重新运行 `skillwalk save-reviews`。',
  'review-file.conflict': 'skillwalk.reviews 的第 {line} 行有合并冲突。',
  'review-file.conflict.remedy': '请运行 `skillwalk save-reviews`，它会保留双方的内容，然后提交这个文件。',
  'review-file.newer': 'skillwalk.reviews 由更新版本的 Skillwalk 写入，因此这个文件中的内容都不计入。',
  'review-file.newer.remedy': '请升级 Skillwalk。',
  'review-file.too-large': '这个版本的结果会使 skillwalk.reviews 超过 {limit} MB。',
  'review-file.too-large.remedy': '请在“历史”中删除不再需要的采样，然后重新保存。',
  'review-file.unmeasured': 'skillwalk.reviews 中有一次尝试未测得。',
  'review-file.unmeasured.remedy': '请重新运行这个用例。原因记录在进行那次尝试的电脑上。',
  'review-file.waived': '一个在这台电脑上没有出现的阻塞项。',
  'blocker.not-signed-off':
    '{change, select, skill {{tester} 签核之后，技能有了改动。} cases {{tester} 签核之后，用例有了改动。} other {这个版本还没有人签核。}}',
  'blocker.not-signed-off.remedy': '请签核，运行 `skillwalk save-reviews`，再提交 skillwalk.reviews。',
}
