cases:
  - name: 角位是 0
    script: scripts/uppercase.mjs
    args: [16409.02]
    expected:
      json: { uppercase: 人民币壹万陆仟肆佰零玖元零贰分 }
  - name: 小数超过两位
    script: scripts/uppercase.mjs
    args: [12.345]
    expected: { exit_code: 1, stderr: 精确到分 }
