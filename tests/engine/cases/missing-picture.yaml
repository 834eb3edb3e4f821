# Expected: refused at line 11, since there is no such picture.
id: missing-picture
title: Share of positives
topic: gini

variables:
  a: integer(2, 40)
  b: integer(2, 40)

question: |
  ![A split](split.png) It has {{ a }} positive and {{ b }} negative examples.

parts:
  - name: share
    ask: What share is positive?
    answer: a / (a + b)
    decimals: 2

solution: |
  The share is {{ share:.2f }}.
