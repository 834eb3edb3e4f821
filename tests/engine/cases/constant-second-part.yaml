# Expected: refused at the second part, whose key is always 1.
id: constant-second-part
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
  - name: total
    ask: What do the two shares add up to?
    answer: a / (a + b) + b / (a + b)
    decimals: 2

solution: |
  The share is {{ share:.2f }}.
