# Expected: passes, with all three set as maths.
id: latex-brackets
title: Share of positives
topic: gini

variables:
  a: integer(2, 40)
  b: integer(2, 40)

question: |
  Let \(p = \frac{{ a }}{{ a + b }}\), so that
  \[ q = 1 - p \]
  \begin{align} p + q &= 1 \\ n &= {{ a + b }} \end{align}

parts:
  - name: share
    ask: What share is positive?
    answer: a / (a + b)
    decimals: 2

solution: |
  The share is {{ share:.2f }}.
