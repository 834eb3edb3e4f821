# Expected: refused at line 20.
id: missing-dollar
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
  There are $n = {{ a + b }} examples.
  Of those, $a = {{ a }}$ are positive.
  So the share is $p = {{ share:.2f }}$.
