# Expected: refused at line 13, for its indentation.
id: indented-parts
title: Share of positives
topic: gini

variables:
  a: integer(2, 40)
  b: integer(2, 40)

question: |
  A node holds {{ a }} positive and {{ b }} negative examples.

  parts:
  - name: share
    ask: What share is positive?
    answer: a / (a + b)
    decimals: 2

solution: |
  The share is {{ share:.2f }}.
