# Expected: passes, with the note in bold.
id: latex-in-prose
title: Share of positives
topic: gini

variables:
  a: integer(2, 40)
  b: integer(2, 40)

question: |
  \textbf{Note:} there are {{ a }} positive and {{ b }} negative examples.

parts:
  - name: share
    ask: What share is positive?
    answer: a / (a + b)
    decimals: 2

solution: |
  The share is {{ share:.2f }}.
