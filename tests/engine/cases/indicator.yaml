# Expected: passes.
id: indicator
title: Share of positives
topic: gini

variables:
  a: integer(2, 40)
  b: integer(2, 40)

question: |
  Count with $\mathds{1}[y = 1]$: {{ a }} are positive and {{ b }} are not.

parts:
  - name: share
    ask: What share is positive?
    answer: a / (a + b)
    decimals: 2

solution: |
  The share is {{ share:.2f }}.
